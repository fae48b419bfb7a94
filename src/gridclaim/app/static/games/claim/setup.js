// The settings of a new game of Dots or Boxes.
import { numberInput, segments, toggle } from "../../lib/fields.js";
import { asChosen, SeatList } from "../../play/seat-fields.js";
import { sizeFields } from "../../play/size-fields.js";

const DEFAULTS = {
  rows: 5,
  cols: 5,
  points: false,
  /** @type {import("../../play/seat-fields.js").SeatChoice[]} */
  seats: [
    { name: "", color: "blue", level: null },
    { name: "", color: "orange", level: 2 },
  ],
};

/** @type {Setup<ClaimBoard, typeof DEFAULTS>} */
export const setup = {
  defaults: DEFAULTS,
  settingsOf: ({ board: { rows, cols, points }, seats, room }) => ({
    rows,
    cols,
    points: points !== null,
    // A room's seats were last chosen in this dialog, which remembers those that were for friends.
    ...(!room && { seats: asChosen(seats) }),
  }),
  form,
};

/**
 * @param {typeof DEFAULTS} last
 * @param {Choices} choices
 */
function form(last, choices) {
  const [rows, cols] = [last.rows, last.cols].map((side) => numberInput(side, 1, choices.most.claimSide));
  let { points } = last;
  const seats = new SeatList(choices, last.seats, true);
  const count = segments(
    "Players",
    ["2", "3", "4"].map((each) => [each, each]),
    String(last.seats.length),
    (value) => seats.setCount(Number(value)),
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
      seats.element,
      worth,
    ],
    read: () => ({ rows: rows.valueAsNumber, cols: cols.valueAsNumber, points, seats: seats.read() }),
  };
}
