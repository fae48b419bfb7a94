import { h } from "../../lib/dom.js";

/**
 * A colour, for use in text.
 * @param {FloodBoard} board
 * @param {string} label
 * @param {string} [progress] in a solution
 */
export function chip(board, label, progress) {
  const swatch = board.swatches.find((each) => each.label === label);
  const style = { "--fill": swatch?.fill, "--on-fill": swatch?.ink };
  return (
    swatch &&
    h(
      "span",
      { class: "chip", role: "img", "aria-label": swatch.name, "data-state": progress, style },
      swatch.symbol,
    )
  );
}
