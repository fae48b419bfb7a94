// The cube in three dimensions: CSS folds the faces, and a camera glides to where it is aimed.

import { h, prefersStillness } from "../lib/dom.js";
import { clamp } from "../lib/numbers.js";
import { Face, SIDES } from "./face.js";

/** @typedef {{yaw: number, pitch: number}} Aim Degrees. A yaw of 90 shows the right side; a pitch of 90, the top. */

const YAWS = { left: -90, front: 0, right: 90, top: 0 };
const GLIDE_MS = 150;
const DRAG_DEGREES_A_PIXEL = 0.45;
const DRAG_HOLDS_MS = 1500;

/**
 * The head's side is upright, so a key points the same way on the screen. The camera leans over the
 * nearest seam, to show what lies beyond it.
 * @param {CubeHead} head
 * @param {CubeState} state
 * @returns {Aim}
 */
export function aimAtHead({ side, x, y }, { size, sides }) {
  const [across, up] = prefersStillness() ? [0, 0.5] : [(2 * x) / (size - 1) - 1, y / (size - 1)];
  if (side === "top") return { yaw: 20 * across, pitch: 54 + 16 * up };
  const yaw = clamp(YAWS[side] + 32 * across, -78, sides.includes("right") ? 78 : -12);
  return { yaw, pitch: 12 + 22 * up };
}

/**
 * A slow look from side to side.
 * @param {number} now in milliseconds
 * @returns {Aim}
 */
export function swaying(now) {
  return { yaw: prefersStillness() ? -35 : -35 * Math.cos(now / 2600), pitch: 26 };
}

export class Solid {
  /** @type {Aim | null} */
  #camera = null;
  #movedAt = 0;
  #heldUntil = 0;

  /**
   * @param {SideName[]} sides
   * @param {number} size
   * @param {number} resolution
   */
  constructor(sides, size, resolution) {
    this.faces = sides.map((side) => new Face(side, size, resolution));
    const blanks = [...SIDES, "back", "bottom"]
      .filter((side) => !sides.some((lit) => lit === side))
      .map((side) => h("div", { class: "cube-face blank", "data-side": side }));
    this.body = h(
      "div",
      { class: "cube-body" },
      this.faces.map((face) => face.element),
      blanks,
    );
    this.element = h("div", { class: "cube-solid" }, h("div", { class: "cube-lens" }, this.body));
  }

  /**
   * Call on each animation frame.
   * @param {Aim} aim
   * @param {number} now
   */
  glide(aim, now) {
    const share = prefersStillness() ? 1 : 1 - Math.exp((this.#movedAt - now) / GLIDE_MS);
    const { yaw, pitch } = this.#camera ?? aim;
    this.#movedAt = now;
    if (now > this.#heldUntil) this.#turn(yaw + share * (aim.yaw - yaw), pitch + share * (aim.pitch - pitch));
  }

  /**
   * After a drag the camera stays put: briefly in a game, and otherwise until `release`.
   * @param {(event: PointerEvent) => boolean} isSteering whether this touch is a swipe instead
   * @param {() => boolean} isInGame
   */
  allowDragging(isSteering, isInGame) {
    const { element } = this;
    let last = { clientX: 0, clientY: 0 };
    element.addEventListener("pointerdown", (event) => {
      if (isSteering(event)) return;
      element.setPointerCapture(event.pointerId);
      last = event;
      this.#heldUntil = Infinity;
      element.dataset.dragging = "";
    });
    element.addEventListener("pointermove", (event) => {
      if (!this.#camera || !("dragging" in element.dataset)) return;
      const yaw = this.#camera.yaw - DRAG_DEGREES_A_PIXEL * (event.clientX - last.clientX);
      const pitch = this.#camera.pitch + DRAG_DEGREES_A_PIXEL * (event.clientY - last.clientY);
      this.#turn(clamp(yaw, -180, 180), clamp(pitch, -20, 90));
      last = event;
    });
    element.addEventListener("lostpointercapture", () => {
      if (isInGame()) this.#heldUntil = performance.now() + DRAG_HOLDS_MS;
      delete element.dataset.dragging;
    });
  }

  release() {
    this.#heldUntil = 0;
  }

  /**
   * @param {number} yaw
   * @param {number} pitch
   */
  #turn(yaw, pitch) {
    this.#camera = { yaw, pitch };
    this.body.style.transform = `rotateX(${-pitch.toFixed(1)}deg) rotateY(${-yaw.toFixed(1)}deg)`;
  }
}
