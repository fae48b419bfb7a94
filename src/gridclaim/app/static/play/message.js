// The line under the board: the one thing that the player most needs to know.
import { GETTING_READY } from "../lib/words.js";

/**
 * @param {Game} game
 * @param {GameState} state
 * @returns {Message}
 */
export function playMessage(game, state) {
  const { board, result, hint, busy, gettingReady } = state;
  const isAsking = busy.includes("hint") || busy.includes("solution");
  if (result) return ["result", result];
  if (hint) return ["plain", "Try ", game.moveName(board, hint.move), `. ${hint.reason}`];
  if (gettingReady && (isAsking || busy.includes("computer"))) return ["plain", GETTING_READY];
  return isAsking ? ["plain", "Thinking…"] : game.message(state);
}

/**
 * @param {Game} game
 * @param {Board} board
 * @param {Grade | undefined} grade of the move that came next
 * @returns {Message}
 */
export function reviewMessage(game, board, grade) {
  if (!grade) return ["plain", placeWords(board)];
  const opening = [`Move ${grade.number} was `, game.moveName(board, grade.move)];
  if (!grade.loss) return ["plain", opening, grade.proved ? ": a best move." : ": nothing better was found."];
  const better = grade.better && [" Better: ", game.moveName(board, grade.better)];
  return ["plain", opening, `. ${grade.comment}.`, better];
}

/** @param {Board} board */
export function placeWords({ played }) {
  return played ? `After move ${played}.` : "The start.";
}
