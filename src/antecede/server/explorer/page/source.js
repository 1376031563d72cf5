// Where the text comes from: a built-in passage, the keyboard or a file.

import { el } from "../drawing/dom.js";
import { ask } from "./server.js";
import { byId, showError } from "./status.js";

const TYPING_PAUSE_MS = 700;

export function setUpSource(session, { passages, maxBytes }) {
  const [list, text, editor] = ["passage", "text", "editor"].map(byId);
  const records = new Map();
  const own = el("option", { hidden: true }, "Your text");
  let timer;

  function offer(label, items) {
    const options = items.map((record, index) => {
      const option = el("option", {}, `${record.id ?? `Document ${index + 1}`}`.slice(0, 80));
      records.set(option, record);
      return option;
    });
    list.append(el("optgroup", { label }, options));
    options[0].selected = true;
    openSelected();
  }

  function openSelected() {
    const record = records.get(list.selectedOptions[0]);
    clearTimeout(timer);
    text.value = record.text;
    // A text area changes line ends, so its own value is what an edit is measured against.
    text.dataset.opened = text.value;
    session.open(record);
  }

  function resolveTyped() {
    clearTimeout(timer);
    if (text.value === text.dataset.opened) return session.refresh(false);
    records.set(own, { text: text.value });
    own.hidden = false;
    own.selected = true;
    openSelected();
  }

  async function openFile(file) {
    try {
      if (file.size > maxBytes) {
        const limit = maxBytes.toLocaleString("en");
        throw new Error(`${file.name} is over the limit of ${limit} bytes. Open a part of it.`);
      }
      offer(file.name, (await ask(`open?name=${encodeURIComponent(file.name)}`, file)).records);
    } catch (error) {
      showError(error);
    }
  }

  list.addEventListener("change", openSelected);
  byId("resolve").addEventListener("click", resolveTyped);
  byId("open").addEventListener("click", () => byId("file").click());
  byId("file").addEventListener("change", ({ target }) => {
    if (target.files.length) openFile(target.files[0]).then(() => (target.value = ""));
  });
  byId("edit").addEventListener("click", () => {
    editor.hidden = !editor.hidden;
    byId("edit").setAttribute("aria-expanded", !editor.hidden);
    if (editor.hidden) return;
    text.focus();
    text.select();
  });
  text.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(resolveTyped, TYPING_PAUSE_MS);
  });
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) resolveTyped();
  });
  document.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text/plain");
    if (event.target === text || !pasted.trim()) return;
    text.value = pasted;
    resolveTyped();
  });
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    openFile(event.dataTransfer.files[0]);
  });

  list.append(own);
  offer("With gold answers", passages);
}
