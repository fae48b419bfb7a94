// Starting a game: at once with the last settings, or through a dialog.
import { get, post } from "../lib/api.js";
import { openForm } from "../lib/dialog.js";
import { fill, h, set } from "../lib/dom.js";
import { field, numberInput, segments, select, toggle } from "../lib/fields.js";
import { recall, remember } from "../lib/preferences.js";
import { capital, TITLES } from "../lib/words.js";
import { colorSelect, nameInput } from "./seat-fields.js";

/** @typedef {Seat & {friend?: boolean}} SeatChoice */

const FLOOD = { rows: 14, cols: 14, colors: 6, start: "top-left", difficulty: "normal" };
const CLAIM = {
  rows: 5,
  cols: 5,
  points: false,
  /** @type {SeatChoice[]} */
  seats: [
    { name: "", color: "blue", level: null },
    { name: "", color: "orange", level: 2 },
  ],
};

/** @param {object} request */
export async function startGame(request) {
  const { id } = await post("/api/games", request);
  location.assign(`/play/${id}`);
}

/** @param {string} game */
export function quickStart(game) {
  return startGame({ game, ...recall(`new-${game}`, game === "flood" ? FLOOD : CLAIM) });
}

/**
 * @param {string} game
 * @param {string} [replaces] a game to forget, if no move was made in it
 */
export async function openNewGame(game, replaces) {
  /** @type {Choices} */
  const choices = await get("/api/choices");
  const { fields, read } =
    game === "flood"
      ? floodForm(choices, recall("new-flood", FLOOD))
      : claimForm(choices, recall(`new-${game}`, CLAIM));
  openForm(`New game of ${TITLES[game]}`, fields, "Start", async () => {
    const { id } = await post("/api/games", { game, replaces, ...read() });
    remember(`new-${game}`, read());
    location.assign(`/play/${id}`);
  });
}

/**
 * Presets above numbers, each keeping the other true.
 * @param {Record<string, number[]>} presets
 * @param {[string, HTMLInputElement][]} inputs
 */
function sizeFields(presets, inputs) {
  const matching = () =>
    Object.keys(presets).find((name) =>
      inputs.every(([, input], at) => Number(input.value) === presets[name][at]),
    );
  /** @type {[string, Child][]} */
  const options = Object.entries(presets).map(([name, [rows, cols]]) => [
    name,
    [name, h("small", {}, ` ${rows}×${cols}`)],
  ]);
  const group = segments("Size", options, matching() ?? "", (name) => {
    for (const [at, [, input]] of inputs.entries()) input.value = String(presets[name][at]);
  });
  const oninput = () => {
    for (const radio of group.querySelectorAll("input")) radio.checked = radio.value === matching();
  };
  return [
    group,
    h(
      "div",
      { class: "row", oninput },
      inputs.map(([label, input]) => field(label, input)),
    ),
  ];
}

/**
 * @param {Choices} choices
 * @param {typeof FLOOD} last
 */
function floodForm({ floodPresets, difficulties, starts, most }, last) {
  const [rows, cols] = [last.rows, last.cols].map((side) => numberInput(side, 1, most.floodSide));
  const colors = numberInput(last.colors, 2, most.colors);
  const start = select(
    starts.map((name) => [name, capital(name.replace("-", " ").replace("center", "centre"))]),
    last.start,
  );
  let { difficulty } = last;
  /** @type {[string, Child][]} */
  const levels = Object.entries(difficulties).map(([name, slack]) => [
    name,
    [capital(name), h("small", {}, slack === null ? " no limit" : slack ? ` par + ${slack}` : " par")],
  ]);
  const limit = segments("Move limit", levels, difficulty, (name) => {
    difficulty = name;
  });
  return {
    fields: [
      sizeFields(floodPresets, [
        ["Rows", rows],
        ["Columns", cols],
        ["Colours", colors],
      ]),
      limit,
      field("Start from", start),
    ],
    read: () => ({
      rows: rows.valueAsNumber,
      cols: cols.valueAsNumber,
      colors: colors.valueAsNumber,
      start: start.value,
      difficulty,
    }),
  };
}

/**
 * @param {Choices} choices
 * @param {typeof CLAIM} last
 */
function claimForm(choices, last) {
  const [rows, cols] = [last.rows, last.cols].map((side) => numberInput(side, 1, choices.most.claimSide));
  let { points } = last;
  const list = h("div", { class: "seat-list" });
  let seats = seatRows(list, choices, last.seats);
  const count = segments(
    "Players",
    ["2", "3", "4"].map((each) => [each, each]),
    String(last.seats.length),
    (value) => {
      const kept = seats().slice(0, Number(value));
      const spare = choices.playerColors.filter((color) => kept.every((seat) => seat.color !== color));
      const added = spare
        .slice(0, Number(value) - kept.length)
        .map((color) => ({ name: "", color, level: null }));
      seats = seatRows(list, choices, [...kept, ...added]);
    },
  );
  const worth = toggle("Squares are worth 1 to 9 points", points, (on) => {
    points = on;
  });
  return {
    fields: [
      sizeFields(choices.claimPresets, [
        ["Rows", rows],
        ["Columns", cols],
      ]),
      count,
      list,
      worth,
    ],
    read: () => ({ rows: rows.valueAsNumber, cols: cols.valueAsNumber, points, seats: seats() }),
  };
}

/**
 * Fills the list, and returns a function that reads it.
 * @param {HTMLElement} list
 * @param {Choices} choices
 * @param {SeatChoice[]} seats
 * @returns {() => SeatChoice[]}
 */
function seatRows(list, { playerColors, most }, seats) {
  const top = seats.length > 2 ? most.levelBeyondTwo : most.level;
  /** @type {[string, string][]} */
  const kinds = [
    ["person", "Person"],
    ["friend", "Friend, by link"],
  ];
  for (let level = 1; level <= top; level++) kinds.push([String(level), `Computer ${level}`]);
  const rows = seats.map((seat, index) => {
    const player = `Player ${index + 1}`;
    const kind = select(
      kinds,
      seat.level ? String(Math.min(seat.level, top)) : seat.friend ? "friend" : "person",
    );
    const color = colorSelect(`${player} colour`, playerColors, seat.color);
    return {
      kind: set(kind, { "aria-label": player }),
      name: nameInput(`${player} name`, seat.name),
      color,
      had: seat.color,
    };
  });
  for (const row of rows) {
    // Taking another player's colour gives them yours, so no two can ever match.
    row.color.addEventListener("change", () => {
      const other = rows.find((each) => each !== row && each.color.value === row.color.value);
      if (other) other.color.dataset.color = other.color.value = other.had = row.had;
      row.had = row.color.value;
    });
  }
  fill(
    list,
    rows.map(({ kind, name, color }) => [kind, name, color]),
  );
  return () =>
    rows.map(({ kind, name, color }) => ({
      name: name.value,
      color: color.value,
      level: Number(kind.value) || null,
      friend: kind.value === "friend",
    }));
}
