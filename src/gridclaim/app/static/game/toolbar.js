import { h, oneAtATime, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {import("../lib/icons.js").IconName} icon
 * @property {string} key
 * @property {() => unknown} run
 * @property {(state: GameState) => boolean} [shown]
 * @property {(state: GameState) => boolean} [enabled]
 * @property {(state: GameState) => boolean} [pressed]
 */

/** A game's commands, each a button and a key. */
export class Toolbar {
  /** @param {Tool[]} tools */
  constructor(tools) {
    this.entries = tools.map((tool) => {
      const title = `${tool.label} (${tool.key.toUpperCase()})`;
      const onclick = oneAtATime(() => element.ariaDisabled !== "true" && tool.run());
      const element = h(
        "button",
        { class: "tool", type: "button", title, onclick },
        icon(tool.icon),
        tool.label,
      );
      return { tool, element };
    });
    this.element = h(
      "div",
      { class: "toolbar" },
      this.entries.map(({ element }) => element),
    );
  }

  /** @param {GameState} state */
  update(state) {
    for (const { tool, element } of this.entries) {
      // Not `disabled`, which would drop the keyboard's focus from a button that has just been used.
      set(element, {
        hidden: tool.shown?.(state) === false,
        "aria-disabled": tool.enabled?.(state) === false && "true",
        "aria-pressed": tool.pressed && String(tool.pressed(state)),
      });
    }
  }

  /** @param {string} key */
  press(key) {
    const alias = { "Ctrl+z": "u", "Ctrl+y": "y", "Ctrl+Shift+z": "y" }[key] ?? key.toLowerCase();
    const entry = this.entries.find(({ tool, element }) => tool.key === alias && !element.hidden);
    entry?.element.click();
    return entry !== undefined;
  }
}
