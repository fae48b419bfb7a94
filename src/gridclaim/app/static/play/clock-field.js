import { field, select } from "../lib/fields.js";
import { controlName } from "../lib/words.js";

/** @type {TimeControl[]} */
const CONTROLS = [
  { base: 60, increment: 1 },
  { base: 180, increment: 2 },
  { base: 300, increment: 3 },
  { base: 600, increment: 5 },
  { base: 900, increment: 10 },
  { base: 1800, increment: 0 },
];

/** @param {TimeControl | null} chosen */
export function clockField(chosen) {
  const names = CONTROLS.map(controlName);
  /** @type {[string, string][]} */
  const entries = names.map((name) => [name, name]);
  const control = select([["", "None"], ...entries], chosen ? controlName(chosen) : "");
  return { element: field("Clock", control), read: () => CONTROLS[names.indexOf(control.value)] ?? null };
}
