// The ways to an event: its code, or opening a new one.
import { request } from "../lib/api.js";
import { openForm } from "../lib/dialog.js";
import { h, set } from "../lib/dom.js";
import { field, numberInput, select } from "../lib/fields.js";
import { clockField } from "../play/clock-field.js";

const LARGEST_SIDE = 50;
const SIDES = { solo: 14, duel: 5 };

export function codeForm() {
  const code = h("input", {
    required: true,
    maxlength: 6,
    autocapitalize: "characters",
    autocomplete: "off",
  });
  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const found = await request("GET /api/events/{code}", { code: code.value.trim() });
    location.assign(`/event/${found.code}`);
  }
  return h(
    "form",
    { class: "one-field", onsubmit },
    field("An event's code", code),
    h("button", { class: "button" }, "Go"),
  );
}

/** @param {Game[]} games */
export function openNewEvent(games) {
  const plans = games.flatMap(({ name, title, solo }) => {
    /** @type {[NewEvent["system"], string][]} */
    const systems = solo
      ? [["race", "race"]]
      : [
          ["round robin", "round robin"],
          ["swiss", "Swiss"],
        ];
    return systems.map(([system, words]) => ({ game: name, system, solo, label: `${title}, ${words}` }));
  });
  const title = h("input", { required: true, maxlength: 60, value: "Club night" });
  const plan = select(
    plans.map(({ label }, index) => [String(index), label]),
    "0",
  );
  const [rows, cols] = [0, 1].map(() => numberInput(SIDES.duel, 1, LARGEST_SIDE));
  const clock = clockField(null);
  let wasSolo = false;
  function follow() {
    const { solo } = plans[plan.selectedIndex];
    if (solo !== wasSolo) rows.valueAsNumber = cols.valueAsNumber = solo ? SIDES.solo : SIDES.duel;
    set(clock.element, { hidden: solo });
    wasSolo = solo;
  }
  plan.onchange = follow;
  follow();
  const fields = [
    field("Title", title),
    field("Game", plan),
    h("div", { class: "row" }, field("Rows", rows), field("Columns", cols)),
    clock.element,
  ];
  openForm("Open an event", fields, "Open", async () => {
    const { game, system, solo } = plans[plan.selectedIndex];
    const size = { rows: rows.valueAsNumber, cols: cols.valueAsNumber };
    const { code } = await request(
      "POST /api/events",
      {},
      { title: title.value, game, system, ...size, clock: solo ? null : clock.read() },
    );
    location.assign(`/event/${code}`);
  });
}
