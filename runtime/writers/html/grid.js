// Sorting, searching and paging the tables. Rows are kept as the lines of markup that grid.c
// writes, since a browser is slow to build a hundred thousand of them.
/* global partOf, make */
/* exported grids */
"use strict";

const SHORT_GRID = 20; // rows, which the eye searches unaided

/** @type {Record<string, string>} */
const ENTITIES = {amp: "&", lt: "<", gt: ">", nbsp: "\u00a0"};

/** @param {string} markup */
function plainText(markup) {
  return markup.replace(/<[^>]*>/g, "").replace(
    /&(#?)(\w+);/g, (_, hash, code) => (hash ? String.fromCharCode(code) : ENTITIES[code]));
}

/**
 * @param {string} row
 * @param {number} column
 */
function cellText(row, column) {
  return plainText(row.split(/<td[^>]*>/, column + 2)[column + 1]);
}

/**
 * @param {string[]} rows
 * @param {number} column
 * @param {1 | -1} sign
 */
function sortRows(rows, column, sign) {
  const collator = new Intl.Collator(undefined, {numeric: true});
  const keyed = rows.map((row) => {
    const text = cellText(row, column);
    return {row, text, number: parseFloat(text)};
  });
  keyed.sort((a, b) => {
    if (isNaN(a.number) !== isNaN(b.number)) return isNaN(a.number) ? 1 : -1;
    return sign * (isNaN(a.number) ? collator.compare(a.text, b.text) : a.number - b.number);
  });
  return keyed.map((it) => it.row);
}

/**
 * Blanks count as one, as a listing is aligned with them.
 * @param {string} text
 */
function searchable(text) {
  return text.toLowerCase().replace(/\s+/g, " ").trim();
}

/**
 * The rows in which a name, a text or a string has the words. Those come first in which they are
 * all of a cell, and then those in which they stand as whole words.
 * @param {string[]} rows
 * @param {string} wanted
 */
function searchRows(rows, wanted) {
  /** @type {string[][]} */
  const [exact, whole, partial] = [[], [], []];
  const spaced = (/** @type {string} */ text) => ` ${text.replace(/[^\p{L}\p{N}_]+/gu, " ")} `;
  for (const row of rows) {
    const texts = row.split(/(?=<td)/).filter((cell) => /^<td(?: class="?t"?>|>“)/.test(cell))
      .map((cell) => searchable(plainText(cell))).filter((text) => text.includes(wanted));
    if (texts.some((text) => text === wanted || text === `“${wanted}”`)) exact.push(row);
    else if (texts.some((text) => spaced(text).includes(spaced(wanted)))) whole.push(row);
    else if (texts.length) partial.push(row);
  }
  return exact.concat(whole, partial);
}

class Grid {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.body = /** @type {HTMLTableSectionElement} */ (partOf(element, "tbody"));
    this.headings = [...element.querySelectorAll("th")];
    this.pageLength = this.body.rows.length;
    this.isListing = element.dataset.key === "source";
    this.first = 0;
    /** @type {string[] | undefined} In the order in which they were written. */
    this.written = undefined;
    /** @type {string[] | undefined} */
    this.sorted = undefined;
    /** @type {string[] | undefined} */
    this.found = undefined;
    this.pager = this.pageLength > SHORT_GRID ? this.offerPaging() : undefined;
    if (this.pageLength > 1 && element.dataset.key !== "journal") this.offerSorting();
    if (this.isListing) this.offerLines();
  }

  get allRows() {
    if (!this.written) {
      const rest = this.element.querySelector("script");
      this.written = [...this.body.rows].map((row) => row.outerHTML)
        .concat(rest ? rest.text.split("\n").filter(Boolean) : []);
    }
    return this.written;
  }

  /** Those that the reader has asked for, on all pages. */
  get rows() {
    return this.found || this.sorted || this.allRows;
  }

  get wanted() {
    return this.pager ? searchable(this.pager.search.value) : "";
  }

  offerPaging() {
    const written = this.element.querySelector(".pager");
    const bar = make("p", this.element, {className: "pager"});
    const turner = (/** @type {string} */ textContent, /** @type {number} */ pages) =>
      make("button", bar, {
        textContent,
        hidden: !written,
        disabled: pages < 0,
        onclick: () => this.show(this.first + pages * this.pageLength),
      });
    const pager = {
      previous: turner("Previous", -1),
      next: turner("Next", 1),
      search: make("input", bar, {
        type: "search", placeholder: "Find", ariaLabel: "Find", oninput: () => this.select(),
      }),
      caption: make("span", bar, {textContent: written && written.textContent}),
    };
    if (written) written.remove();
    partOf(this.element, ".scroll").before(bar);
    return pager;
  }

  offerSorting() {
    this.headings.forEach((heading, column) => {
      heading.tabIndex = 0;
      heading.title = "Sort by this column";
      heading.onkeydown = (event) => event.key === "Enter" && heading.click();
      heading.onclick = () => {
        const before = heading.getAttribute("aria-sort");
        const isName = heading.classList.contains("t") || column === 0;
        const ascends = before ? before === "descending" : isName;
        this.forgetOrder();
        heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
        this.sorted = sortRows(this.allRows, column, ascends ? 1 : -1);
        this.select();
      };
    });
  }

  forgetOrder() {
    this.sorted = undefined;
    this.headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  }

  /** A link leads to its line. So does a line that sorting or searching has moved. */
  offerLines() {
    const listing = /** @type {Element} */ (this.element.closest(".listing"));
    for (const link of listing.querySelectorAll("a")) {
      link.href = "#";
      link.onclick = (event) => {
        event.preventDefault();
        this.showLine(link.dataset.line || "");
      };
    }
    this.body.onclick = (event) => {
      const row = /** @type {Element} */ (event.target).closest("tr");
      if (row && this.rows !== this.allRows) this.showLine(cellText(row.outerHTML, 0));
    };
  }

  /** @param {string} line */
  showLine(line) {
    const index = this.allRows.findIndex((row) => cellText(row, 0) === line);
    if (this.pager) this.pager.search.value = "";
    this.found = undefined;
    this.forgetOrder();
    this.show(index - index % this.pageLength);
    const row = this.body.rows[index % this.pageLength];
    row.className = "chosen";
    row.scrollIntoView({block: "center"});
  }

  select() {
    this.found = this.wanted ? searchRows(this.sorted || this.allRows, this.wanted) : undefined;
    this.show(0);
  }

  /** @param {number} first */
  show(first) {
    const rows = this.rows;
    const end = Math.min(first + this.pageLength, rows.length);
    this.first = first;
    this.body.innerHTML = rows.slice(first, end).join("");
    this.body.classList.toggle("leads", this.isListing && rows !== this.allRows);
    if (!this.pager) return;
    this.pager.previous.disabled = first === 0;
    this.pager.next.disabled = end === rows.length;
    this.pager.caption.textContent =
      end ? `Rows ${first + 1} to ${end} of ${rows.length}.` : "Nothing found.";
  }
}

const grids = [...document.querySelectorAll(".grid")]
  .filter((element) => element.querySelector("tbody"))
  .map((element) => new Grid(/** @type {HTMLElement} */ (element)));
