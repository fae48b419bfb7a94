// The line under the board: the one thing that the player most needs to know.
import { h } from "../lib/dom.js";
import { GETTING_READY } from "../lib/words.js";
import { claimMessage } from "./claim-parts.js";
import { chip, floodMessage } from "./flood-parts.js";

/**
 * @param {GameState} state
 * @returns {[string, ...Child[]]} a tone, and the message
 */
export function playWords(state) {
  const { board, result, hint, busy, gettingReady, challenge } = state;
  const isAsking = busy.includes("hint") || busy.includes("solution");
  if (result) return ["result", result];
  if (hint) return ["plain", "Try ", moveName(board, hint.move), `. ${hint.reason}`];
  if (gettingReady && (isAsking || busy.includes("computer"))) return ["plain", GETTING_READY];
  if (isAsking) return ["plain", "Thinking…"];
  if (board.game !== "flood") return ["turn", claimMessage(board, state), state.overlay && legend(board)];
  if (challenge?.solution)
    return [
      "plain",
      `Solution: step ${challenge.solution.played + 1} of ${challenge.solution.moves.length}.`,
    ];
  return [challenge?.verdict === "lost" ? "bad" : "plain", challenge && floodMessage(board, challenge)];
}

/**
 * What the coach's marks mean. A screen reader hears of them at the cursor instead.
 * @param {ClaimBoard} board
 */
function legend({ game, points }) {
  const chains = points ? " Bands are chains." : " Numbers are chain lengths.";
  return h("small", { "aria-hidden": "true" }, "Rings are safe moves.", game === "boxes" && chains);
}

/**
 * @param {Board} board
 * @param {string | null} move
 */
function moveName(board, move) {
  return board.game === "flood" ? chip(board, move) : h("b", {}, move);
}

/**
 * @param {Board} board
 * @param {Grade | undefined} grade of the move that came next
 * @returns {[string, ...Child[]]}
 */
export function reviewWords(board, grade) {
  if (!grade) return ["plain", placeWords(board)];
  const opening = [`Move ${grade.number} was `, moveName(board, grade.move)];
  if (!grade.loss)
    return ["plain", ...opening, grade.proved ? ": a best move." : ": nothing better was found."];
  return [
    "plain",
    ...opening,
    `. ${grade.comment}.`,
    grade.better && [" Better: ", moveName(board, grade.better)],
  ];
}

/** @param {Board} board */
export function placeWords({ played }) {
  return played ? `After move ${played}.` : "The start.";
}
