// The views of the cube. In 3D each player who needs this screen has a cube of their own that follows them.

import { badge } from "../boards/emblems.js";
import { fill, h, set } from "../lib/dom.js";
import { clamp } from "../lib/numbers.js";
import { recall } from "../lib/preferences.js";
import { SIDES } from "./face.js";
import { Net } from "./net.js";
import { aimAtHead, Solid, swaying } from "./solid.js";
import { keysOf, nameOf } from "./words.js";

const FINE = 540;
const COARSE = 120;

/** @param {CubeState} state */
export function isUnfolded(state) {
  return state.sides.length === 1 || state.phase === "test" || recall("cubeUnfolded", false);
}

export class Stage {
  element = h("div", { class: "cube-stage", role: "img" });
  #built = "";
  /** @type {Solid[]} */
  #solids = [];
  /** @type {Net | null} */
  #net = null;
  /** @type {CubeLights | null} */
  #lights = null;
  #needsPaint = false;

  /** @param {CubeState} state */
  constructor(state) {
    this.state = state;
    requestAnimationFrame((now) => this.#animate(now));
  }

  /** @param {CubeState} state */
  update(state) {
    if (state.phase !== this.state.phase) for (const solid of this.#solids) solid.release();
    this.state = state;
    this.#build();
    const isMoving = state.phase === "play" || state.phase === "paused";
    const pointers = state.players.map((player, seat) => ({
      player,
      keys: this.#followed.includes(seat) && !state.isReplay ? keysOf(player) : null,
    }));
    for (const face of this.#faces) face.point(isMoving ? pointers : []);
    const places = state.players.map(({ name, head }) => `${name} is on the ${head.side}`);
    set(this.element, { "aria-label": isMoving ? `The cube. ${places.join("; ")}.` : "The cube" });
    this.#needsPaint = true;
  }

  /** @param {CubeLights} lights */
  show(lights) {
    this.#lights = lights;
    this.#needsPaint = true;
  }

  /**
   * A finger steers while its owner plays, and otherwise turns the cube.
   * @param {PointerEvent} event
   */
  isSteering(event) {
    return event.pointerType === "touch" && this.state.isRunning && this.state.mine.length > 0;
  }

  get #followed() {
    return this.state.isRunning ? this.state.followed : [];
  }

  get #faces() {
    return [...this.#solids, this.#net].flatMap((view) => view?.faces ?? []);
  }

  #build() {
    const { state } = this;
    const sides = state.phase === "test" ? SIDES : state.sides;
    const count = isUnfolded(state) ? 0 : Math.max(1, this.#followed.length);
    const names = this.#followed.map((seat) => nameOf(state, seat));
    const built = JSON.stringify([sides, state.size, count, state.isRunning, names]);
    if (built === this.#built) return;
    // A cube that stays keeps its camera, and so glides to its new aim.
    const kept = this.#built.startsWith(JSON.stringify([sides, state.size]).slice(0, -1)) ? this.#solids : [];
    this.#built = built;
    this.#solids = Array.from({ length: count }, (_, index) => kept[index] ?? this.#newSolid(sides));
    this.#net = count && !state.isRunning ? null : new Net(sides, state.size, count ? COARSE : FINE);
    const views = this.#solids.map((solid, index) => {
      const seat = this.#followed[index];
      const caption = count > 1 && h("p", {}, badge(seat, state.players[seat].color), names[index]);
      return h("div", { class: "cube-view" }, solid.element, caption);
    });
    fill(set(this.element, { "data-cubes": count }), views, this.#net?.element);
  }

  /** @param {SideName[]} sides */
  #newSolid(sides) {
    const solid = new Solid(sides, this.state.size, FINE);
    solid.allowDragging(
      (event) => this.isSteering(event),
      () => this.state.phase === "play",
    );
    return solid;
  }

  /** @param {number} now */
  #animate(now) {
    if (!this.element.isConnected) return;
    requestAnimationFrame((next) => this.#animate(next));
    for (const [index, solid] of this.#solids.entries()) solid.glide(this.#aim(index, now), now);
    if (!this.#needsPaint || this.#lights?.size !== this.state.size) return;
    this.#needsPaint = false;
    const look = { brightness: this.state.options.brightness, symbols: recall("symbols", false) };
    for (const face of this.#faces) face.paint(this.#lights, look);
  }

  /**
   * @param {number} index
   * @param {number} now
   */
  #aim(index, now) {
    const { state } = this;
    const player = state.players[this.#followed[index]];
    if (player) return aimAtHead(player.head, state);
    if (state.phase === "result") return { yaw: clamp(state.facing, -55, 55), pitch: 30 };
    const { yaw, pitch } = swaying(now);
    return { yaw: state.sides.includes("right") ? yaw : yaw / 2 - 40, pitch };
  }
}
