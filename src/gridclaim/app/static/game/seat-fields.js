// Choosing a name and a colour, in a new game or on joining one.
import { h, set } from "../lib/dom.js";
import { select } from "../lib/fields.js";
import { capital } from "../lib/words.js";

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
