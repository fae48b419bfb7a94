import { h } from "../lib/dom.js";
import { clockTime } from "../lib/words.js";

/** The server keeps the time; this only counts on from its last word. */
export class Stopwatch {
  element = h("span", { class: "stopwatch", role: "timer", "aria-label": "Time played" });
  #seconds = 0;
  /** @type {number | null} */
  #since = null;

  constructor() {
    setInterval(() => this.#show(), 200);
  }

  /**
   * @param {number} seconds
   * @param {boolean} runs
   */
  set(seconds, runs) {
    this.#seconds = seconds;
    this.#since = runs ? performance.now() : null;
    this.#show();
  }

  #show() {
    const text = clockTime(
      this.#seconds + (this.#since === null ? 0 : (performance.now() - this.#since) / 1000),
    );
    if (this.element.textContent !== text) this.element.textContent = text;
  }
}
