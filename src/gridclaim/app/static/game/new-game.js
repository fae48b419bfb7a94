// Starting a game: at once with the last settings, or through a dialog.
import { get, post } from "../lib/api.js";
import { openForm } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { field, numberInput, segments, select, toggle } from "../lib/fields.js";
import { recall, remember } from "../lib/preferences.js";
import { capital, TITLES } from "../lib/words.js";
import { seatRows } from "./seat-fields.js";

/** @typedef {import("./seat-fields.js").SeatChoice} SeatChoice */

const LEAVING_MS = 1000;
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
  await enter(id);
}

/**
 * Stays pending while the page is being left, so that its button cannot start a second game.
 * @param {string} id
 * @param {boolean} [isReplacement] the game on screen is gone, so Back must not lead to it
 */
function enter(id, isReplacement = false) {
  location[isReplacement ? "replace" : "assign"](`/play/${id}`);
  return new Promise((resolve) => setTimeout(resolve, LEAVING_MS));
}

/** @param {string} game */
export function quickStart(game) {
  return startGame({ game, ...recall(`new-${game}`, game === "flood" ? FLOOD : CLAIM) });
}

/**
 * @param {string} game
 * @param {GameState} [current] the game on screen: its board and players are offered again, and it is forgotten if untouched
 */
export async function openNewGame(game, current) {
  /** @type {Choices} */
  const choices = await get("/api/choices");
  const replaces = current?.id;
  const onScreen = current && settingsOf(current, choices);
  const { fields, read } =
    game === "flood"
      ? floodForm(choices, { ...recall("new-flood", FLOOD), ...onScreen })
      : claimForm(choices, { ...recall(`new-${game}`, CLAIM), ...onScreen });
  openForm(`New game of ${TITLES[game]}`, fields, "Start", async () => {
    const { id } = await post("/api/games", { game, replaces, ...read() });
    remember(`new-${game}`, read());
    await enter(id, current?.revision === 0);
  });
}

/**
 * Who plays a board that has no moves yet, or one from a link or a file.
 * @param {GameState} state
 * @param {(command: object) => Promise<void>} ask
 */
export async function openPlayers({ seats }, ask) {
  const list = h("div", { class: "seat-list" });
  const read = seatRows(list, await get("/api/choices"), asChosen(seats), false);
  openForm("Players", list, "Play", () => ask({ do: "seats", seats: read() }));
}

/**
 * Names that the server made up are left blank, so that they follow a change of colour or level.
 * @param {Seat[]} seats
 */
function asChosen(seats) {
  const isMadeUp = (/** @type {Seat} */ { name, color }) =>
    /^(Computer|Player [A-D])$/.test(name) || name === capital(color);
  return seats.map((seat) => ({ ...seat, name: isMadeUp(seat) ? "" : seat.name }));
}

/**
 * @param {GameState} state
 * @param {Choices} choices
 */
function settingsOf({ board, seats, room }, { starts }) {
  const { rows, cols } = board;
  // A room's seats were last chosen in this dialog, which remembers those that were for friends.
  if (board.game !== "flood")
    return { rows, cols, points: board.points !== null, ...(!room && { seats: asChosen(seats) }) };
  return {
    rows,
    cols,
    colors: board.swatches.length,
    start: starts.includes(board.startName) ? board.startName : starts[0],
  };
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
