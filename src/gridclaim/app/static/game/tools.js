// The commands under the board, and when each is offered.
import { confirm } from "../lib/dialog.js";
import { remember } from "../lib/preferences.js";
import { openNewGame, openPlayers } from "./new-game.js";

/** @typedef {import("./screen.js").GameScreen} GameScreen */

/**
 * @param {GameScreen} screen
 * @returns {import("./toolbar.js").Tool[]}
 */
export function toolsOf(screen) {
  /** @typedef {(state: GameState) => boolean} Test */
  /** @type {Test} */
  const alone = ({ room }) => !room;
  /** @type {Test} */
  const isLost = ({ challenge, board }) => challenge?.verdict === "lost" && !board.over;
  const command = (/** @type {string} */ name) => () => screen.send({ do: name });
  const { game } = screen.state.board;
  const isFlood = game === "flood";
  /** @type {Test} */
  const isFresh = ({ canReseat }) => !isFlood && canReseat;
  return [
    {
      label: "Undo",
      icon: "undo",
      key: "u",
      run: command("undo"),
      shown: ({ mine }) => mine.length > 0,
      enabled: ({ canUndo }) => canUndo,
    },
    {
      label: "Redo",
      icon: "redo",
      key: "y",
      run: command("redo"),
      shown: alone,
      enabled: ({ canRedo }) => canRedo,
    },
    {
      label: "Restart",
      icon: "restart",
      key: "r",
      run: () => restart(screen),
      shown: (state) => alone(state) && !isFresh(state),
      enabled: ({ board }) => board.played > 0,
    },
    {
      label: "Players",
      icon: "people",
      key: "p",
      run: () => openPlayers(screen.state, screen.ask),
      shown: (state) => alone(state) && isFresh(state),
    },
    {
      label: "Hint",
      icon: "hint",
      key: "h",
      run: command("hint"),
      shown: alone,
      enabled: ({ board }) => !board.over,
    },
    {
      label: "Solution",
      icon: "solution",
      key: "s",
      run: () => toggleSolution(screen),
      shown: () => isFlood,
    },
    {
      label: "Coach",
      icon: "coach",
      key: "c",
      run: () => toggleOverlay(screen),
      shown: (state) => !isFlood && alone(state),
      pressed: ({ overlay }) => Boolean(overlay),
    },
    { label: "Review", icon: "review", key: "v", run: () => screen.openReview(), shown: isLost },
    {
      label: "New",
      icon: "plus",
      key: "n",
      run: () => openNewGame(game, screen.state),
      shown: () => screen.session.host,
    },
  ];
}

/** @param {GameScreen} screen */
async function restart({ state, send }) {
  const detail = "The board goes back to its start. Redo brings your moves back.";
  if (state.board.over || (await confirm("Restart this game?", detail, "Restart"))) send({ do: "restart" });
}

/** @param {GameScreen} screen */
function toggleSolution({ state: { board, challenge }, send }) {
  if (board.over) send({ do: "restart" });
  send({ do: "solution", on: board.over || !challenge?.solution });
}

/** @param {GameScreen} screen */
function toggleOverlay({ state, send }) {
  remember("overlay", !state.overlay);
  send({ do: "overlay", on: !state.overlay });
}
