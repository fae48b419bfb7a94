// How to play, for the help page and for the dialog in a game.
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { TITLES } from "../lib/words.js";

const CAPTURING =
  "Whoever completes a square captures it, and moves again. When nothing is left, the most points win.";

/** @type {Record<string, string[]>} */
export const RULES = {
  flood: [
    "Turn the whole board one colour, in as few moves as you can.",
    "You hold the outlined zone. Pick a colour, and the zone takes it and absorbs every touching cell of that colour. Cells touch by edges, not by corners.",
    "Par is the fewest moves possible, proved by the solver. Where it could not finish the proof, it says “best known”. The limit is par plus a few, so it can always be met.",
  ],
  dots: [
    "Take turns selecting a dot. A line joins any two selected neighbours, whoever selected them.",
    CAPTURING,
    "So beware of selecting a square's third corner. One dot can complete as many as four squares.",
  ],
  boxes: [
    "Take turns drawing an edge between two neighbouring dots.",
    CAPTURING,
    "So beware of drawing a square's third side. Late in the game the squares form chains, and whoever has to open a long one usually loses.",
  ],
  cube: [
    "Two players run over the lit sides of a cube. Leave your land to draw a trail, and get back to capture all that it encloses.",
    "You crash if your opponent crosses your trail, if you cross it yourself, or if you collide away from your land.",
    "Own more than half of the cube, or the most when time is up, to win. Steer with W A S D or the arrow keys.",
  ],
};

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
