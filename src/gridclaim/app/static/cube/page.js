// /cube shows the game, and /cube/pad only steers it.
import { request } from "../lib/api.js";
import { CubePad } from "./pad.js";
import { CubeScreen } from "./screen.js";
import { CubeSocket } from "./socket.js";
import { steerByGamepads, steerByKeys } from "./steering.js";

/**
 * @param {import("../lib/shell.js").Shell} shell
 * @param {string} kind
 */
export async function show(shell, kind) {
  shell.setTitle(shell.session.cube.title);
  const socket = kind === "pad" ? showPad(shell) : await showScreen(shell);
  steerByKeys(socket);
  steerByGamepads(socket);
}

/** @param {import("../lib/shell.js").Shell} shell */
function showPad(shell) {
  /** @type {CubeSocket} */
  const socket = new CubeSocket(shell, "pad", (state) => pad.update(state));
  const pad = new CubePad(shell, socket);
  return socket;
}

/** @param {import("../lib/shell.js").Shell} shell */
async function showScreen(shell) {
  const invitations = shell.session.host ? await request("GET /api/cube/invitations") : null;
  /** @type {CubeScreen | undefined} */
  let screen;
  /** @param {CubeState} state */
  function update(state) {
    screen ??= new CubeScreen(shell, socket, state, state.role === "host" ? invitations : null);
    screen.update(state);
  }
  const socket = new CubeSocket(shell, "screen", update, (lights) => screen?.show(lights));
  return socket;
}
