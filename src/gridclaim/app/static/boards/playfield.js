// A board that can be played, by pointer or by keys.
import { speak } from "../lib/announce.js";
import { DOUBLE_TAP_MS, h, ignoreTaps, set } from "../lib/dom.js";
import { Viewport } from "./viewport.js";

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Playfield {
  /** @type {number | null} */
  #cursor = null;
  /** @type {number | null} */
  #shown = null;
  #name;

  /**
   * @param {Game} game
   * @param {Board} board
   * @param {(move: string) => void} onMove
   */
  constructor(game, board, onMove) {
    this.onMove = onMove;
    this.picture = game.picture(board, true);
    this.viewport = new Viewport(this.picture.element, this.picture.leastUnitPx, {
      move: (corner) => this.picture.follow?.(corner),
      point: (at) => this.picture.point(at && this.picture.spotAt(at), false),
      tap: (at) => this.#play(this.picture.spotAt(at)),
    });
    this.#name = `${game.title} board, ${board.rows} by ${board.cols}.`;
    const onblur = () => this.picture.point(null, false);
    this.surface = h(
      "div",
      { class: "surface", role: "application", tabindex: 0, onblur },
      this.picture.element,
    );
    this.element = h("div", { class: "playfield" }, this.surface, this.viewport.controls);
    // The tap that opened this page may be the first of two.
    ignoreTaps(this.element, DOUBLE_TAP_MS - performance.now());
  }

  /**
   * @param {Board} board
   * @param {Marks} marks
   */
  draw(board, marks) {
    this.picture.draw(board, marks);
    const keys = marks.playable ? "Arrow keys move, and Enter plays." : "Arrow keys move.";
    set(this.surface, { "aria-label": `${this.#name} ${keys}` });
    const spot = this.picture.spotToShow();
    if (spot !== null && spot !== this.#shown) this.viewport.centreIfHidden(this.picture.centreOf(spot));
    this.#shown = spot;
  }

  /**
   * Returns whether the key was one of the board's.
   * @param {string} key
   */
  press(key) {
    if (key in ARROWS) this.#moveCursor(...ARROWS[key]);
    else if (key === "+" || key === "=") this.viewport.zoomIn();
    else if (key === "-") this.viewport.zoomOut();
    else if ((key === "Enter" || key === " ") && document.activeElement === this.surface)
      this.#play(this.#cursor);
    else return false;
    return true;
  }

  /**
   * @param {number} across
   * @param {number} down
   */
  #moveCursor(across, down) {
    this.surface.focus();
    this.#cursor =
      this.#cursor === null ? this.picture.firstSpot : this.picture.neighbour(this.#cursor, across, down);
    this.picture.point(this.#cursor, true);
    this.viewport.reveal(this.picture.centreOf(this.#cursor));
    speak(this.picture.describe(this.#cursor));
  }

  /** @param {number | null} spot */
  #play(spot) {
    if (spot !== null) this.onMove(this.picture.moveAt(spot));
  }
}
