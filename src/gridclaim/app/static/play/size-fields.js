import { h } from "../lib/dom.js";
import { field, segments } from "../lib/fields.js";

/**
 * Presets above numbers, each keeping the other true.
 * @param {Record<string, number[]>} presets
 * @param {[string, HTMLInputElement][]} inputs
 */
export function sizeFields(presets, inputs) {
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
