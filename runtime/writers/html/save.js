// Saving a chart, as a picture that looks the same wherever it is put.
/* global make, slug */
"use strict";

const PNG_SCALE = 3; // about 300 dots to the inch
const LONGEST_FILE_NAME = 60;

/**
 * Dark on white, whatever the page is. Word processors do not know `currentColor`.
 * @param {SVGSVGElement} chart
 */
function svgAddress(chart) {
  const copy = /** @type {SVGSVGElement} */ (chart.cloneNode(true));
  copy.insertAdjacentHTML("afterbegin", '<rect width="100%" height="100%" fill="#fff"/>');
  for (const name of ["fill", "stroke"]) {
    for (const shape of [copy, ...copy.querySelectorAll("*")]) {
      if (shape.getAttribute(name) === "currentColor") shape.setAttribute(name, "#1c232b");
    }
  }
  const markup = new XMLSerializer().serializeToString(copy);
  return "data:image/svg+xml;charset=utf-8," + encodeURIComponent(markup);
}

/** @param {SVGSVGElement} chart */
async function pngAddress(chart) {
  const image = Object.assign(new Image(), {src: svgAddress(chart)});
  await image.decode();
  const size = {width: PNG_SCALE * image.width, height: PNG_SCALE * image.height};
  const canvas = Object.assign(document.createElement("canvas"), size);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.drawImage(image, 0, 0, size.width, size.height);
  return canvas.toDataURL("image/png");
}

/**
 * @param {SVGSVGElement} chart
 * @param {"png" | "svg"} format
 */
async function save(chart, format) {
  const title = slug(chart.getAttribute("aria-label") || "") || "chart";
  const download = `${[...title].slice(0, LONGEST_FILE_NAME).join("")}.${format}`;
  const href = format === "png" ? await pngAddress(chart) : svgAddress(chart);
  Object.assign(document.createElement("a"), {href, download}).click();
}

for (const figure of document.querySelectorAll("figure")) {
  const chart = /** @type {SVGSVGElement} */ (figure.firstChild);
  const buttons = make("div", figure, {className: "save", textContent: "Save as"});
  make("button", buttons, {textContent: "PNG", onclick: () => save(chart, "png")});
  make("button", buttons, {textContent: "SVG", onclick: () => save(chart, "svg")});
}
