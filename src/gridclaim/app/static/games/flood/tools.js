import { confirm } from "../../lib/dialog.js";
import { commonTools } from "../../play/tools.js";

/**
 * @param {ScreenOf<FloodBoard>} screen
 * @returns {Tool<GameState>[]}
 */
export function tools(screen) {
  const { undo, redo, restart, hint, newGame } = commonTools(screen);
  return [
    undo,
    redo,
    restart,
    hint,
    {
      label: "Solution",
      icon: "solution",
      key: "s",
      run: () => toggleSolution(screen),
      shown: ({ event }) => !event,
    },
    {
      label: "Review",
      icon: "review",
      key: "v",
      run: () => screen.openReview(),
      shown: ({ challenge, board }) => challenge?.verdict === "lost" && !board.over,
    },
    newGame,
  ];
}

/**
 * @param {ScreenOf<FloodBoard>} screen
 * @param {GameState} before
 */
export function restoreSolution({ state, send }, before) {
  const hasSolution = (/** @type {GameState} */ { challenge, busy }) =>
    challenge?.solution || busy.includes("solution");
  if (hasSolution(before) && !hasSolution(state) && !state.board.over) send({ do: "solution", on: true });
}

/** @param {ScreenOf<FloodBoard>} screen */
async function toggleSolution({ state: { board, challenge }, ask }) {
  if (board.over) {
    const detail =
      "The board goes back to its start. This result stays in your history, and the solution counts as help in the next.";
    if (!(await confirm("Show the solution?", detail, "Show it"))) return;
    await ask({ do: "restart" });
  }
  await ask({ do: "solution", on: board.over || !challenge?.solution });
}
