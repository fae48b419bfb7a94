import { svg } from "../../lib/dom.js";

/**
 * Drawn large and scaled down, because browsers lay out tiny font sizes badly.
 * @param {string} text
 * @param {number} x
 * @param {number} y
 * @param {string} kind
 */
export function label(text, x, y, kind) {
  return svg("text", { class: kind, transform: `translate(${x} ${y}) scale(0.01)` }, text);
}

/** @param {number} last */
export function upTo(last) {
  return [...Array(last + 1).keys()];
}
