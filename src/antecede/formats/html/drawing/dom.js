// Makes elements. Strings become text nodes, so users' text is never read as markup.

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, children);
}

// Replaces a node's children. Lists are flattened, and null and false are left out.
export function fill(node, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) {
    if (child !== null && child !== undefined && child !== false) fragment.append(child);
  }
  node.replaceChildren(fragment);
  return node;
}

export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

export function note(text) {
  return el("span", { class: "note" }, text);
}

// Redraws a part of the page, and hands the focus back to the element of the same `data-focus`.
export function refill(node, ...children) {
  const active = node.getRootNode().activeElement;
  const name = node.contains(active) ? active.dataset.focus : null;
  fill(node, children);
  if (name) node.querySelector(`[data-focus="${name}"]`)?.focus({ preventScroll: true });
}

export function clamp(value, least, most) {
  return Math.min(most, Math.max(least, value));
}

export function figure(number, digits = 3) {
  if (number === null || number === undefined) return "–";
  const size = Math.abs(number).toFixed(digits);
  return number < 0 && size > 0 ? `−${size}` : size;
}

export function counted(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}
