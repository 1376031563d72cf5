// The tabs over the stage.

import { byId } from "./status.js";

export class Tabs {
  constructor(onShow) {
    this.tabs = [...document.querySelectorAll("[role=tab]")];
    this.onShow = onShow;
    for (const tab of this.tabs) {
      tab.addEventListener("click", () => this.show(tab.id.replace("tab-", "")));
      tab.addEventListener("keydown", (event) => this.press(event, tab));
    }
    this.mark("text");
  }

  show(name) {
    this.mark(name);
    this.onShow();
  }

  mark(name) {
    this.current = name;
    for (const tab of this.tabs) {
      const isShown = tab.id === `tab-${name}`;
      tab.setAttribute("aria-selected", isShown);
      tab.tabIndex = isShown ? 0 : -1;
      byId(tab.getAttribute("aria-controls")).hidden = !isShown;
    }
  }

  offer(name, isOffered) {
    byId(`tab-${name}`).hidden = !isOffered;
    if (!isOffered && this.current === name) this.mark("text");
  }

  press(event, tab) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const offered = this.tabs.filter(({ hidden }) => !hidden);
    const next = offered.at((offered.indexOf(tab) + step) % offered.length);
    event.preventDefault();
    next.focus();
    next.click();
  }
}
