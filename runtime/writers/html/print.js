// Printing. Paper has no scroll bar and no Next, so each table is set out afresh with all its
// rows, and a wide one is cut into bands of columns.
/* global grids, make */
"use strict";

// In digits, at the size of type that page.css gives to paper.
const PAPER_WIDTH = 100;
const CELL_PADDING = 1.5;
const BAR_WIDTH = 8;
const WRAPPED_WIDTH = 24; // past which a text takes several lines

const MOST_PRINTED_CELLS = 50000; // of one table; about a hundred sheets

/**
 * The least room in which no number, and no word of a heading, is broken.
 * @param {HTMLTableElement} table
 */
function columnWidths(table) {
  const [headings, ...rows] = table.rows;
  return [...headings.cells].map((heading, column) => {
    const isText = heading.classList.contains("t");
    let width = Math.max(...(heading.textContent || "").split(" ").map((word) => word.length));
    for (const cell of rows.map((row) => row.cells[column])) {
      const {length} = cell.textContent || "";
      width = Math.max(width, length + (cell.querySelector(".bar") ? BAR_WIDTH : 0));
    }
    return Math.min(isText ? 1.15 * width : width, WRAPPED_WIDTH);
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
    }
    band.forEach((column, i) => {
      head.rows[0].cells[i].style.minWidth = `${0.62 * widths[column]}em`;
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
