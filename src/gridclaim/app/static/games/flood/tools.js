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
    { label: "Solution", icon: "solution", key: "s", run: () => toggleSolution(screen) },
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

/** @param {ScreenOf<FloodBoard>} screen */
function toggleSolution({ state: { board, challenge }, send }) {
  if (board.over) send({ do: "restart" });
  send({ do: "solution", on: board.over || !challenge?.solution });
}
