// A phone as a pad: four large buttons in the player's colour, for thumbs that are not being watched.
import { badge } from "../boards/emblems.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { iconButton } from "../lib/icons.js";
import { capital, clockTime } from "../lib/words.js";
import { assignment } from "./options.js";
import { steeringCross } from "./steering.js";
import { percent, situation } from "./words.js";

export class CubePad {
  #seat = h("div", { class: "cube-pad-seat" });
  #message = h("p", { class: "message", role: "status" });
  #chooser = h("div");

  /**
   * @param {import("../lib/shell.js").Shell} shell
   * @param {import("./socket.js").CubeSocket} socket
   */
  constructor(shell, socket) {
    this.main = set(shell.main, { class: "cube-pad fitted" });
    this.pause = iconButton("pause", "Pause", () =>
      socket.send({ do: "pause", paused: socket.state?.phase !== "paused" }),
    );
    const cross = steeringCross(socket);
    cross.addEventListener("click", takeTheScreen);
    fill(shell.actions, this.pause);
    fill(this.main, h("div", { class: "cube-pad-news" }, this.#seat, this.#chooser, this.#message), cross);
  }

  /** @param {CubeState} state */
  update(state) {
    const [seat] = state.mine;
    const player = state.isRunning ? state.players[seat] : undefined;
    set(this.main, { "data-color": player?.color });
    set(this.pause, { hidden: !player, "aria-pressed": String(state.phase === "paused") });
    this.#chooser.hidden = Boolean(player);
    refill(this.#chooser, null, () => assignment("Play as", "touch", state));
    const figure = state.countdown || clockTime(state.secondsLeft);
    refill(this.#seat, [player?.color, player?.share, figure], () =>
      player
        ? [
            badge(seat, player.color),
            h("b", {}, `${capital(player.color)} ${percent(player.share)}`),
            h("b", {}, figure),
          ]
        : [],
    );
    const text = situation(state, "Press any arrow to start.");
    refill(this.#message, text, () => text);
  }
}

/** Each needs a touch first, and each may be missing: on an iPhone, or over plain HTTP. The pad works without. */
function takeTheScreen() {
  if (!navigator.maxTouchPoints || document.fullscreenElement) return;
  document.documentElement.requestFullscreen?.({ navigationUI: "hide" }).catch(() => {});
  navigator.wakeLock?.request().catch(() => {});
}
