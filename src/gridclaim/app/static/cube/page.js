// /cube shows the game, and /cube/pad only steers it.
import { get } from "../lib/api.js";
import { TITLES } from "../lib/words.js";
import { CubeLink } from "./link.js";
import { CubePad } from "./pad.js";
import { CubeScreen } from "./screen.js";
import { steerByGamepads, steerByKeys } from "./steering.js";

/**
 * @param {import("../lib/shell.js").Shell} shell
 * @param {string} kind
 */
export async function show(shell, kind) {
  shell.setTitle(TITLES.cube);
  const link = kind === "pad" ? showPad(shell) : await showScreen(shell);
  steerByKeys(link);
  steerByGamepads(link);
}

/** @param {import("../lib/shell.js").Shell} shell */
function showPad(shell) {
  /** @type {CubeLink} */
  const link = new CubeLink(shell, "pad", (state) => pad.update(state));
  const pad = new CubePad(shell, link);
  return link;
}

/** @param {import("../lib/shell.js").Shell} shell */
async function showScreen(shell) {
  const invitations = shell.session.host ? await get("/api/cube/invitations") : null;
  /** @type {CubeScreen | undefined} */
  let screen;
  /** @param {CubeState} state */
  function update(state) {
    screen ??= new CubeScreen(shell, link, state, state.role === "host" ? invitations : null);
    screen.update(state);
  }
  const link = new CubeLink(shell, "screen", update, (lights) => screen?.show(lights));
  return link;
}
