// Around a Flood-It board: the count against par, the swatches, and the solution.
import { swatchAt } from "../boards/flood-picture.js";
import { h, refill, set } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { counted } from "../lib/words.js";

/**
 * @param {FloodBoard} board
 * @param {Challenge} challenge
 */
export function floodStrip(board, { par, proved, limit, verdict }) {
  const moves = [board.played, limit !== null && h("small", {}, ` / ${limit}`)];
  return [
    h(
      "p",
      { class: "figure", "data-verdict": board.played >= (limit ?? Infinity) && verdict },
      h("span", {}, "Moves "),
      h("b", { id: "moves" }, moves),
    ),
    h(
      "p",
      { class: "figure", id: "par" },
      h("span", {}, par === null || proved ? "Par " : "Best known "),
      h("b", {}, par ?? "…"),
    ),
  ];
}

/**
 * @param {FloodBoard} board
 * @param {Challenge} challenge
 */
export function floodMessage(board, { verdict, limit }) {
  if (verdict === "lost") return "Out of moves. You can play on, but it will not count as a win.";
  if (!board.played) return "Pick a colour to grow the outlined zone until it covers the board.";
  const left = (limit ?? Infinity) - board.played;
  return left <= 3 ? `${counted(left, "move")} left.` : "";
}

/**
 * @param {FloodBoard} board
 * @param {string | null} label
 * @param {string} [state]
 */
export function chip(board, label, state) {
  const swatch = board.swatches.find((each) => each.label === label);
  const style = { "--fill": swatch?.fill, "--on-fill": swatch?.ink };
  return (
    swatch &&
    h(
      "span",
      { class: "chip", role: "img", "aria-label": swatch.name, "data-state": state, style },
      swatch.symbol,
    )
  );
}

export class Swatches {
  /**
   * @param {FloodBoard} board
   * @param {(move: string) => void} onMove
   * @param {(move: string | null) => void} onPoint
   */
  constructor(board, onMove, onPoint) {
    this.buttons = board.swatches.map(({ label, symbol, name, fill, ink }) => {
      const listeners = {
        onclick: () => onMove(label),
        onpointerenter: () => onPoint(label),
        onpointerleave: () => onPoint(null),
        onfocus: (/** @type {FocusEvent} */ { target }) =>
          target instanceof Element && target.matches(":focus-visible") && onPoint(label),
        onblur: () => onPoint(null),
      };
      const style = { "--fill": fill, "--on-fill": ink };
      return h(
        "button",
        {
          class: "swatch",
          type: "button",
          "aria-label": `Colour ${name}`,
          "data-label": label,
          style,
          ...listeners,
        },
        symbol,
      );
    });
    this.element = h("div", { class: "swatches", role: "group", "aria-label": "Colours" }, this.buttons);
  }

  /**
   * @param {FloodBoard} board
   * @param {string | null | undefined} hint
   */
  update(board, hint) {
    const present = swatchAt(board, board.start).label;
    for (const button of this.buttons) {
      const { label } = button.dataset;
      set(button, { "aria-disabled": String(label === present), "data-hint": label === hint });
    }
  }
}

export class SolutionBar {
  #chips = h("div", { class: "chips", tabindex: 0, role: "group", "aria-label": "The solution's moves" });

  /** @param {{back(): void, next(): void, close(): void}} actions */
  constructor({ back, next, close }) {
    this.back = iconButton("back", "Step back", back);
    const buttons = [
      iconButton("forward", "Next step", next),
      iconButton("close", "Close the solution", close),
    ];
    this.element = h("div", { class: "solution" }, this.back, this.#chips, buttons);
  }

  /**
   * @param {FloodBoard} board
   * @param {NonNullable<Challenge["solution"]>} solution
   */
  update(board, { moves, played }) {
    set(this.back, { disabled: played === 0 });
    refill(this.#chips, [moves, played], () =>
      moves.map((move, at) => chip(board, move, at < played ? "done" : at === played ? "next" : "later")),
    );
    this.#chips.children[played]?.scrollIntoView({ inline: "center", block: "nearest" });
  }
}
