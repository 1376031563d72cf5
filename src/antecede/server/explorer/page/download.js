// Saves the first model's result, with the corrections.

import { el, fill } from "../drawing/dom.js";
import { ask } from "./server.js";
import { byId, showError } from "./status.js";

const FOR_READING = { html: "html (this view)", text: "text (rewritten)" };
const EXTENSIONS = { text: "txt", clusters: "jsonlines" };

export function setUpDownload(session, { formats }) {
  const list = byId("format");
  const saved = new WeakSet();
  const group = (label, isForReading) => {
    const names = formats.filter((name) => name in FOR_READING === isForReading);
    const options = names.map((name) => el("option", { value: name }, FOR_READING[name] ?? name));
    return el("optgroup", { label }, options);
  };
  fill(list, group("For antecede train", false), group("For reading", true)).value = "jsonl";

  async function download() {
    const inquiry = { ...session.inquiry(), format: list.value };
    const { content, lost } = await ask("download", inquiry);
    const stem = `${inquiry.record.id ?? "text"}`.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
    const name = `${stem}.${EXTENSIONS[inquiry.format] ?? inquiry.format}`;
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    el("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    saved.add(inquiry.corrections);
    const loss = lost.length ? ` That format cannot hold ${lost.join(", ")}.` : "";
    byId("correct-note").textContent = `Saved ${name}.${loss}`;
  }

  byId("download").addEventListener("click", () => download().catch(showError));
  window.addEventListener("beforeunload", (event) => {
    const lists = [...session.correctionsByText.values()];
    if (lists.some((each) => each.length && !saved.has(each))) event.preventDefault();
  });
}
