// Light, dark, or as the system has it.

import { byId } from "./status.js";

const KEY = "antecede-theme";

// A browser may refuse storage, and then the choice lasts only as long as the page.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

export function setUpTheme(onChange) {
  const list = byId("theme");
  const apply = () => {
    document.documentElement.style.colorScheme = list.value;
    stored((storage) => storage.setItem(KEY, list.value));
    onChange();
  };
  list.value = stored((storage) => storage.getItem(KEY)) ?? "";
  list.addEventListener("change", apply);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", onChange);
  apply();
}
