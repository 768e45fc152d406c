// Elements are built, never parsed, so a user's text cannot become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element. A function is an event listener ("onclick"); false or undefined leaves an attribute out.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean | undefined | EventListener>} [attributes]
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * Replaces an element's children. False, null and undefined are left out.
 * @param {Element} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat()) {
    if (child === false || child === null || child === undefined) continue;
    fragment.append(child instanceof Node ? child : String(child));
  }
  element.replaceChildren(fragment);
}
