// Around a board of Dots or Boxes: the players, and whose turn it is.
import { badge } from "../boards/emblems.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";

/**
 * @param {ClaimBoard} board
 * @param {Pick<GameState, "seats" | "room" | "leaders">} state
 */
export function claimStrip(board, { seats, room, leaders }) {
  return seats.map(({ name, color, level }, seat) => {
    const isLit = board.over ? leaders.includes(seat) : board.turn === seat;
    const note = level
      ? `level ${level}`
      : room?.open.includes(seat)
        ? "open seat"
        : room?.away.includes(seat) && "away";
    return h(
      "p",
      {
        class: "player",
        "data-color": color,
        "data-lit": isLit,
        "aria-current": isLit && !board.over && "true",
      },
      badge(seat, color),
      h("span", { class: "name" }, h("bdi", {}, name), note && h("small", {}, ` ${note}`)),
      h("b", { class: "score" }, board.scores[seat]),
    );
  });
}

/**
 * @param {ClaimBoard} board
 * @param {GameState} state
 */
export function claimMessage(board, { seats, mine, room }) {
  const { name, level } = seats[board.turn];
  const isYou = mine.length === 1 && mine[0] === board.turn;
  if (room?.takeback) return `${seats[room.takeback.seat].name} asks to take a move back.`;
  if (room?.open.includes(board.turn)) return "Waiting for a friend to join.";
  if (movesAgain(board))
    return isYou ? "You captured, so you move again." : `${name} captured, and moves again.`;
  return isYou ? "Your turn." : level ? `${name} is thinking…` : `${name}'s turn.`;
}

/** @param {ClaimBoard} board */
export function movesAgain(board) {
  return board.sites[board.last[0]] === String(board.turn);
}

/**
 * A move as a screen reader says it.
 * @param {ClaimBoard} before
 * @param {ClaimBoard} board
 * @param {GameState} state
 */
export function claimMoveWords(before, board, { seats, lastMove }) {
  const gain = board.scores[before.turn] - before.scores[before.turn];
  const played = `${seats[before.turn].name} played ${lastMove}`;
  const scores = seats.map((seat, index) => `${seat.name} ${board.scores[index]}`).join(", ");
  return gain
    ? `${played} and took ${counted(gain, board.points ? "point" : "square")}. ${scores}.`
    : `${played}.`;
}
