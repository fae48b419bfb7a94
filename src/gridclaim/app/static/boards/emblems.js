// Each seat has a shape as well as a colour, so that colour is never the only signal.
import { svg } from "../lib/dom.js";

const SHAPES = [
  "M0-.9a.9.9 0 1 0 0 1.8a.9.9 0 1 0 0-1.8z",
  "M0-1L1.05.8h-2.1z",
  "M-.8-.8h1.6v1.6h-1.6z",
  "M-.33-1h.66v.67H1v.66H.33V1h-.66V.33H-1v-.66h.67z",
];

/**
 * @param {number} seat
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
export function emblem(seat, x, y, radius) {
  return svg("path", {
    class: "emblem",
    d: SHAPES[seat],
    transform: `translate(${x} ${y}) scale(${radius})`,
  });
}

/**
 * A seat's shape on its colour, for use in text.
 * @param {number} seat
 * @param {string} color
 */
export function badge(seat, color) {
  const tile = svg("rect", { x: -1, y: -1, width: 2, height: 2, rx: 0.55 });
  return svg(
    "svg",
    { class: "badge", viewBox: "-1 -1 2 2", "data-color": color, "aria-hidden": "true" },
    tile,
    emblem(seat, 0, 0, 0.48),
  );
}
