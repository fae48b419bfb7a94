// A page's socket to the cube.
import { toast } from "../lib/announce.js";
import { Connection } from "../lib/connection.js";
import { recall } from "../lib/preferences.js";
import { SIDES } from "./face.js";
import { giveFeedback } from "./feedback.js";

export class CubeSocket {
  /** @type {CubeState | null} */
  state = null;

  /**
   * @param {import("../lib/shell.js").Shell} shell
   * @param {"screen" | "pad"} kind
   * @param {(state: CubeState) => void} onState
   * @param {(lights: CubeLights) => void} [onLights]
   */
  constructor(shell, kind, onState, onLights) {
    /** @param {CubeMessage | ArrayBuffer} message */
    const receive = (message) => {
      if (message instanceof ArrayBuffer) {
        if (this.state) onLights?.(unpack(new Uint8Array(message), this.state.size));
      } else if (message.type === "state") {
        if (this.state) giveFeedback(this.state, message);
        this.state = message;
        onState(message);
        showConnection();
      } else if (message.type === "refused") toast(message.reason);
      else if (message.type === "dismissed") shell.fail(message.reason);
      else if (message.type === "stopping") shell.stopped();
    };
    const showConnection = () =>
      shell.showConnection(this.connection.status, (this.state?.company.length ?? 0) > 1 || kind === "pad");
    /** @type {Connection<CubeCommand, CubeMessage | ArrayBuffer>} */
    this.connection = new Connection(() => `/api/cube/${kind}${location.search}`, receive, showConnection);
    shell.whenStopped = () => this.connection.close();
    shell.offerExit({
      hasSeat: () => Boolean(this.state?.mine.length),
      leave: () => this.send({ do: "leave" }),
    });
    // Only a player who is alone may have the game wait while they look elsewhere.
    document.addEventListener("visibilitychange", () => {
      const isAlone = this.state?.mine.length && this.state.players.some(({ level }) => level);
      if (document.hidden && isAlone) this.connection.post({ do: "pause", paused: true });
    });
  }

  /** @param {CubeCommand} command */
  send(command) {
    return this.connection.ask(() => command);
  }

  /**
   * @param {Control} control
   * @param {Press["button"]} button
   */
  press(control, button) {
    if (this.state && this.state.role !== "spectator")
      this.connection.post({ do: "press", control, button, player: assignedPlayer(control) });
  }
}

/**
 * @param {string} control
 * @returns {number | null}
 */
export function assignedPlayer(control) {
  return recall(`cubePlayer ${control}`, null);
}

/**
 * @param {Uint8Array} bytes
 * @param {number} size
 * @returns {CubeLights}
 */
function unpack(bytes, size) {
  const count = SIDES.length * size * size;
  return {
    size,
    pixels: bytes.subarray(0, 3 * count),
    marks: bytes.subarray(3 * count, 4 * count),
    strip: bytes.subarray(4 * count),
  };
}
