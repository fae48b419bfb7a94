// Choosing a name and a colour, in a new game or on joining one.
import { fill, h, set } from "../lib/dom.js";
import { select } from "../lib/fields.js";
import { capital } from "../lib/words.js";

/** @typedef {Seat & {friend?: boolean}} SeatChoice */

/**
 * @param {string} label
 * @param {string} name
 */
export function nameInput(label, name) {
  return h("input", {
    "aria-label": label,
    placeholder: "Name",
    value: name,
    maxlength: 24,
    autocomplete: "off",
  });
}

/**
 * @param {string} label
 * @param {string[]} colors
 * @param {string} chosen
 */
export function colorSelect(label, colors, chosen) {
  const choice = select(
    colors.map((color) => [color, capital(color)]),
    chosen,
  );
  const onchange = () => set(choice, { "data-color": choice.value });
  return set(choice, { class: "color", "aria-label": label, "data-color": chosen, onchange });
}

/**
 * Fills the list, and returns a function that reads it.
 * @param {HTMLElement} list
 * @param {Choices} choices
 * @param {SeatChoice[]} seats
 * @param {boolean} [withFriends]
 * @returns {() => SeatChoice[]}
 */
export function seatRows(list, { playerColors, most }, seats, withFriends = true) {
  const top = seats.length > 2 ? most.levelBeyondTwo : most.level;
  /** @type {[string, string][]} */
  const kinds = [["person", "Person"]];
  if (withFriends) kinds.push(["friend", "Friend, by link"]);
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

/**
 * Names that the server made up are left blank, so that they follow a change of colour or level.
 * @param {Seat[]} seats
 */
export function asChosen(seats) {
  const isMadeUp = (/** @type {Seat} */ { name, color }) =>
    /^(Computer|Player [A-D])$/.test(name) || name === capital(color);
  return seats.map((seat) => ({ ...seat, name: isMadeUp(seat) ? "" : seat.name }));
}
