// How to play, for the help page and for the dialog in a game.
import { get } from "../lib/api.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { TITLES } from "../lib/words.js";

/**
 * Each game's paragraphs, which the terminal reads too. Fetched, since older browsers cannot import JSON.
 * @type {Record<string, string[]>}
 */
export const RULES = await get("/static/rules.json");

const KEYS = [
  ["Arrows", "Move over the board"],
  ["Enter", "Play there"],
  ["1–9, a–z", "Play a colour"],
  ["U, Y", "Undo, redo"],
  ["H", "Hint"],
  ["S, C", "Solution, coach"],
  ["R, N", "Restart, new game"],
  ["V", "Review, after the game"],
  ["+, −", "Zoom"],
];

export function keyTable() {
  const note = h("p", { class: "muted" }, "Where a letter is a colour, hold Shift for its command.");
  return [
    h(
      "dl",
      { class: "keys" },
      KEYS.map(([keys, effect]) => [h("dt", {}, h("kbd", {}, keys)), h("dd", {}, effect)]),
    ),
    note,
  ];
}

/** @param {string} game */
export function openRules(game) {
  const coach =
    game !== "flood" &&
    h(
      "p",
      {},
      `Coach marks the moves that give nothing away${game === "boxes" ? ", and threads each chain and loop" : ""}.`,
    );
  const body = [
    RULES[game].map((text) => h("p", {}, text)),
    coach,
    keyTable(),
    h("a", { href: "/help" }, "Lessons, and the other games"),
  ];
  return openDialog(`How to play ${TITLES[game]}`, h("div", { class: "dialog-body", tabindex: 0 }, body));
}
