// The parts of a page that is for reading.
import { h } from "./dom.js";

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function panel(title, ...content) {
  return h("section", { class: "panel" }, h("h2", {}, title), content);
}

/** @param {Child[]} words */
export function note(...words) {
  return h("p", { class: "muted" }, words);
}

/**
 * @param {string[]} headings
 * @param {Child[][]} rows
 */
export function table(headings, rows) {
  const head = h(
    "tr",
    {},
    headings.map((text) => h("th", { scope: "col" }, text)),
  );
  const body = rows.map((row) =>
    h(
      "tr",
      {},
      row.map((cell) => h("td", {}, cell)),
    ),
  );
  return rows.length > 0 && h("table", {}, h("thead", {}, head), h("tbody", {}, body));
}
