// What the scripts of the HTML report share, and the links to its sections. The scripts follow
// this one in a single element. The page can be read without them.
/* exported partOf, make, slug */
"use strict";

/**
 * The first match, which the page is known to have.
 * @param {ParentNode} parent
 * @param {string} selector
 */
function partOf(parent, selector) {
  return /** @type {HTMLElement} */ (parent.querySelector(selector));
}

/**
 * Makes an element, as the last child of `parent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Node} parent
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
function make(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** @param {string} text */
function slug(text) {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "");
}

for (const heading of document.querySelectorAll("h2")) {
  const textContent = heading.textContent || "";
  heading.id = slug(textContent);
  make("a", partOf(document, "nav"), {href: "#" + heading.id, textContent});
}
