// What a change of state sounds like, and what a screen reader hears of it.
import { swatchAt } from "../boards/flood-picture.js";
import { speak } from "../lib/announce.js";
import { playSound } from "../lib/sound.js";
import { counted } from "../lib/words.js";
import { claimMoveWords, movesAgain } from "./claim-parts.js";

/**
 * @param {GameState} before
 * @param {GameState} state
 */
export function giveFeedback(before, state) {
  const [old, board] = [before.board, state.board];
  if (board.played === old.played) return;
  if (board.played < old.played)
    return speak(board.played ? `Back to move ${board.played}.` : "Back to the start.");
  if (board.game === "flood") {
    const share = board.reach.replace(/[^z]/g, "").length / board.reach.length;
    speak(
      `Move ${board.played}: ${swatchAt(board, board.start).name}. ${Math.floor(share * 100)}% captured.`,
    );
    const verdict = state.challenge?.verdict;
    if (verdict === "lost" && before.challenge?.verdict !== "lost") playSound("lose");
    else playSound(board.over && verdict !== "lost" ? "win" : "move", board.over ? 1 : 1 + share);
  } else if (old.game !== "flood") {
    const missed = board.played - old.played;
    speak(
      missed === 1
        ? claimMoveWords(old, board, state)
        : `${counted(missed, "move")} on; the last was ${state.lastMove}.`,
    );
    playSound(
      board.over
        ? ending(state)
        : movesAgain(board)
          ? "capture"
          : state.mine.includes(old.turn)
            ? "move"
            : "reply",
    );
  }
}

/** @param {GameState} state */
function ending({ leaders, mine }) {
  if (leaders.length > 1) return "tie";
  return mine.length && !mine.includes(leaders[0]) ? "lose" : "win";
}
