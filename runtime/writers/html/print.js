// Printing. Paper has no scroll bar and no Next, so each table is set out afresh with all its
// rows, and a wide one is cut into bands of columns.
/* global grids, make */
"use strict";

// In pixels, as page.css sets a table on A4.
const PAPER_WIDTH = 680;
const CELL_PADDING = 10;
const BAR_WIDTH = 46;
const WRAPPED_WIDTH = 125; // past which a text takes several lines
const PAPER_FONT = "8pt system-ui, sans-serif";

const MOST_PRINTED_CELLS = 20000; // of one table; about sixty sheets

/**
 * The least room in which no number, and no word of a heading, is broken.
 * @param {HTMLTableElement} table
 */
function columnWidths(table) {
  const canvas = document.createElement("canvas");
  const ruler = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const [headings, ...rows] = table.rows;
  return [...headings.cells].map((heading, column) => {
    const words = (heading.textContent || "").split(/[ -]/);
    ruler.font = `bold ${PAPER_FONT}`;
    let width = Math.max(...words.map((word) => ruler.measureText(word + "-").width));
    ruler.font = PAPER_FONT;
    for (const cell of rows.map((row) => row.cells[column])) {
      const bar = cell.querySelector(".bar") ? BAR_WIDTH : 0;
      width = Math.max(width, ruler.measureText(cell.textContent || "").width + bar);
    }
    return Math.min(width, WRAPPED_WIDTH);
  });
}

/**
 * The columns of each band. The first `keyCount`, which name the row, are in every one.
 * @param {number[]} widths
 * @param {number} keyCount
 */
function bandsOf(widths, keyCount) {
  const widthOf = (/** @type {number[]} */ band) =>
    band.reduce((sum, column) => sum + widths[column] + CELL_PADDING, 0);
  const keys = [...widths.keys()].slice(0, keyCount);
  while (keys.length > 1 && widthOf(keys) > PAPER_WIDTH - WRAPPED_WIDTH) keys.pop();
  const bands = [[...keys]];
  for (let column = keys.length; column < widths.length; column++) {
    if (widthOf([...bands[bands.length - 1], column]) > PAPER_WIDTH) bands.push([...keys]);
    bands[bands.length - 1].push(column);
  }
  return bands;
}

/** @param {Grid} grid */
function setOut(grid) {
  const rows = grid.rows.slice(0, Math.ceil(MOST_PRINTED_CELLS / grid.headings.length));
  const paper = make("div", grid.element, {className: "paper"});
  const whole = document.createElement("table");
  whole.innerHTML = `<thead><tr>${grid.headings.map((it) => it.outerHTML).join("")}` +
    `<tbody>${rows.join("")}`;
  const widths = columnWidths(whole);
  for (const band of bandsOf(widths, Number(grid.element.dataset.keys))) {
    const table = make("table", paper);
    const [head, body] = [table.createTHead(), table.createTBody()];
    for (const row of whole.rows) {
      const copy = make("tr", row.rowIndex ? body : head);
      copy.append(...band.map((column) => row.cells[column].cloneNode(true)));
      band.forEach((column, i) => {
        copy.cells[i].classList.toggle("wraps", widths[column] === WRAPPED_WIDTH);
      });
    }
    band.forEach((column, i) => {
      head.rows[0].cells[i].style.minWidth = `${widths[column]}px`;
    });
  }
  const omissions = [
    grid.wanted && `Only the rows that have “${grid.wanted}”, of ${grid.allRows.length}.`,
    rows.length < grid.rows.length &&
      `The first ${rows.length} of ${grid.rows.length} rows. The page on a screen has them all.`,
  ];
  for (const textContent of omissions) {
    if (textContent) paper.prepend(make("p", paper, {className: "aside", textContent}));
  }
}

addEventListener("beforeprint", () => {
  const folds = [...document.querySelectorAll("details")].filter((fold) => !fold.open);
  folds.forEach((fold) => fold.toggleAttribute("open"));
  grids.filter((grid) => !grid.element.closest(".repeats")).forEach(setOut);
  addEventListener("afterprint", () => {
    folds.forEach((fold) => fold.toggleAttribute("open"));
    document.querySelectorAll(".paper").forEach((paper) => paper.remove());
  }, {once: true});
});
