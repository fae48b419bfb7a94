import { h } from "../lib/dom.js";
import { clockTime } from "../lib/words.js";

/** The server keeps the time; this only counts on from its last word. */
export class Stopwatch {
  element = h("span", { class: "stopwatch", role: "timer", "aria-label": "Time played" });
  /** @type {number | null} */
  #seconds = null;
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

  /** Without the server, nobody knows whether its time runs on, stands, or goes back to the last save. */
  blankIfRunning() {
    if (this.#since !== null) this.#seconds = null;
    this.#show();
  }

  #show() {
    const elapsed = this.#since === null ? 0 : (performance.now() - this.#since) / 1000;
    const text = this.#seconds === null ? "–:––" : clockTime(this.#seconds + elapsed);
    if (this.element.textContent !== text) this.element.textContent = text;
  }
}
