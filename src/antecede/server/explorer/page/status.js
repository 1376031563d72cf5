// Says that the page is waiting, or what went wrong.

export const byId = (id) => document.getElementById(id);

const PATIENCE_MS = 300;
let timer;

export function showBusy(isBusy) {
  document.querySelector("main").setAttribute("aria-busy", isBusy);
  clearTimeout(timer);
  const say = () => {
    byId("busy").textContent = isBusy ? "Resolving…" : "";
    document.body.classList.toggle("waiting", isBusy);
  };
  if (isBusy) timer = setTimeout(say, PATIENCE_MS);
  else say();
}

export function showError(error) {
  byId("error").textContent = error?.message ?? "";
  byId("error").hidden = !error;
}
