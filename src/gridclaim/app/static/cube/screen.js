// The page that shows the cube.

import { confirm, openDialog } from "../lib/dialog.js";
import { fill, h, ignoreTaps, refill, set } from "../lib/dom.js";
import { button, iconButton } from "../lib/icons.js";
import { onKeys } from "../lib/keys.js";
import { qrCode } from "../lib/link-box.js";
import { recall, remember } from "../lib/preferences.js";
import { Toolbar } from "../lib/toolbar.js";
import { keyList } from "../pages/rules.js";
import { openInvitation } from "./invitation.js";
import { Dials, openOptions } from "./options.js";
import { Scoreboard } from "./scoreboard.js";
import { assignedPlayer } from "./socket.js";
import { isUnfolded, Stage } from "./stage.js";
import { steerBySwipes, steeringCross } from "./steering.js";
import { situation } from "./words.js";

const RESULT_DEAF_MS = 2000;
/** @type {KeyHelp[]} */
const KEYS = [
  ["W A S D", "Steer, or start"],
  ["Arrows", "The same, or a second player"],
  ["Space, P", "Pause"],
  ["V", "Unfold or fold"],
  ["N, O", "New game, options"],
];

export class CubeScreen {
  #scoreboard = new Scoreboard();
  #message = h("p", { class: "message", role: "status" });
  #choices = h("div", { class: "cube-choices" });
  #poster = h("figure", { class: "cube-poster" });
  #hasKeyboard = matchMedia("(hover: hover)").matches;

  /**
   * @param {import("../lib/shell.js").Shell} shell
   * @param {import("./socket.js").CubeSocket} socket
   * @param {CubeState} state
   * @param {CubeInvitations | null} invitations the host's links for friends
   */
  constructor(shell, socket, state, invitations) {
    this.shell = shell;
    this.socket = socket;
    this.state = state;
    this.stage = new Stage(state);
    this.cross = steeringCross(socket);
    this.dials = [new Dials(socket), new Dials(socket)];
    this.toolbar = new Toolbar(this.#tools());
    steerBySwipes(socket, this.stage.element, (event) => this.stage.isSteering(event));
    if (invitations && shell.session.lan)
      fill(this.#poster, qrCode(invitations.pad), h("figcaption", {}, "Scan to play with your phone"));
    fill(
      set(shell.main, { class: "cube-page fitted" }),
      this.#scoreboard.element,
      this.stage.element,
      this.#poster,
      this.#message,
      h("div", { class: "cube-deck" }, this.#choices, this.cross),
      h("div", { class: "cube-tools" }, this.toolbar.element, this.dials[0].element),
    );
    const invite = () => invitations && this.#aside(() => openInvitation(invitations, shell.session.lan));
    fill(
      shell.actions,
      invitations && iconButton("people", "Invite friends", invite),
      iconButton("help", "How to play", () => this.#aside(() => openHelp(shell.session.cube))),
    );
    onKeys((key) => socket.connection.status !== "closed" && this.toolbar.press(key));
    addEventListener("preferences", () => this.update(this.state));
  }

  /** @param {CubeState} state */
  update(state) {
    if (state.outcome && this.state.isRunning) ignoreTaps(this.#choices, RESULT_DEAF_MS);
    this.state = state;
    for (const part of [this.#scoreboard, this.stage, ...this.dials]) part.update(state);
    this.toolbar.update(state);
    const toStart = this.#hasKeyboard
      ? "Steer with W A S D or the arrows. Either starts a game."
      : "Enclose more land than your opponent.";
    const text = situation(state, toStart);
    refill(set(this.#message, { "data-tone": state.outcome && "result" }), text, () => text);
    this.#offerChoices();
    this.cross.hidden = !state.isRunning || state.role === "spectator" || state.isReplay;
    this.#poster.hidden = !this.#poster.firstChild || !["idle", "result"].includes(state.phase);
    const faults = Object.entries(state.faults).map(([device, fault]) => `${device}: ${fault}.`);
    this.shell.warn(faults.length ? `${faults.join(" ")} The game goes on.` : null);
  }

  /** @param {CubeLights} lights */
  show(lights) {
    this.stage.show(lights);
    this.#scoreboard.showStrip(lights.strip);
  }

  #offerChoices() {
    const { isRunning, role, company, you, outcome, canRematch, phase } = this.state;
    const hasFriend = company.some((other) => other.name !== you && other.role !== "spectator");
    /**
     * @param {StartCube["against"]} against
     * @returns {StartCube}
     */
    const start = (against) => ({
      do: "start",
      against,
      player: assignedPlayer(this.#hasKeyboard ? "WASD" : "touch"),
    });
    /** @type {[unknown, string, CubeCommand][]} */
    const choices = [
      [phase === "test", "End the test", { do: "stop" }],
      [outcome && canRematch, "Rematch", { do: "rematch" }],
      [hasFriend, "Play a friend", start("friend")],
      [true, "Play the computer", start("computer")],
      [this.#hasKeyboard, "Two players", start("keyboard")],
    ];
    const offered = isRunning || role === "spectator" ? [] : choices.filter(([isOffered]) => isOffered);
    refill(this.#choices, offered, () =>
      offered.map(([, label, command], index) =>
        button(label, () => this.socket.send(command), index ? "plain" : "primary"),
      ),
    );
  }

  /** @returns {Tool<CubeState>[]} */
  #tools() {
    const mayPause = () => this.state.isRunning && (this.state.role === "host" || this.state.mine.length > 0);
    return [
      {
        label: "Pause",
        icon: "pause",
        key: "p",
        run: () => this.socket.send({ do: "pause", paused: this.state.phase !== "paused" }),
        shown: () => this.state.role !== "spectator",
        enabled: mayPause,
        pressed: () => this.state.phase === "paused",
      },
      {
        label: "Unfold",
        icon: "unfold",
        key: "v",
        run: () => remember("cubeUnfolded", !recall("cubeUnfolded", false)),
        enabled: () => this.state.sides.length > 1,
        pressed: () => this.state.sides.length > 1 && isUnfolded(this.state),
      },
      {
        label: "New",
        icon: "plus",
        key: "n",
        run: () => this.#newGame(),
        shown: () => this.state.role === "host",
      },
      {
        label: "Options",
        icon: "cube",
        key: "o",
        run: () => this.#aside(() => openOptions(this.socket, this.state, this.dials[1])),
      },
    ];
  }

  async #newGame() {
    const { isRunning, isReplay } = this.state;
    const ask = () => confirm("Give up this game?", "It cannot be resumed.", "Give up", "Keep it");
    if (!isRunning || isReplay || (await this.#aside(ask))) await this.socket.send({ do: "stop" });
  }

  /**
   * A dialog takes the keys, so a game that this page steers waits for it.
   * @template T
   * @param {() => T} open
   */
  #aside(open) {
    if (this.state.mine.length) this.socket.connection.post({ do: "pause", paused: true });
    return open();
  }
}

/** @param {GameInfo} cube */
function openHelp({ rules }) {
  const body = [
    rules.map((text) => h("p", {}, text)),
    h(
      "p",
      {},
      "Your side of the cube is always shown upright, so a key steers the way it points. Gamepads work too.",
    ),
    keyList(KEYS),
  ];
  openDialog("How to play the cube", h("div", { class: "dialog-body", tabindex: 0 }, body));
}
