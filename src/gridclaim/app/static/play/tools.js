// The commands under the board that any game may have. Each game picks from them, and adds its own.
import { request } from "../lib/api.js";
import { confirm, openForm } from "../lib/dialog.js";
import { openNewGame } from "./new-game.js";
import { asChosen, SeatList } from "./seat-fields.js";
import { openWaysOut } from "./ways-out.js";

/**
 * @param {ScreenOf<Board>} screen
 * @returns {Record<"undo" | "redo" | "restart" | "players" | "hint" | "end" | "newGame", Tool<GameState>>}
 */
export function commonTools(screen) {
  const isPrivate = (/** @type {GameState} */ { room, event }) => !room && !event;
  const command = (/** @type {"undo" | "redo" | "restart" | "hint"} */ name) => () =>
    screen.send({ do: name });
  return {
    undo: {
      label: "Undo",
      icon: "undo",
      key: "u",
      run: command("undo"),
      shown: ({ mine, event }) => mine.length > 0 && !event,
      enabled: ({ canUndo }) => canUndo,
    },
    redo: {
      label: "Redo",
      icon: "redo",
      key: "y",
      run: command("redo"),
      shown: isPrivate,
      enabled: ({ canRedo }) => canRedo,
    },
    restart: {
      label: "Restart",
      icon: "restart",
      key: "r",
      run: () => restart(screen),
      shown: isPrivate,
      enabled: ({ board }) => board.played > 0,
    },
    players: {
      label: "Players",
      icon: "people",
      key: "p",
      run: () => openPlayers(screen),
      shown: (state) => isPrivate(state) && state.canReseat,
    },
    hint: {
      label: "Hint",
      icon: "hint",
      key: "h",
      run: command("hint"),
      shown: isPrivate,
      enabled: ({ board }) => !board.over,
    },
    end: {
      label: "End",
      icon: "end",
      key: "x",
      run: () => openWaysOut(screen),
      shown: ({ waysOut }) => waysOut.length > 0,
    },
    newGame: {
      label: "New",
      icon: "plus",
      key: "n",
      run: () => openNewGame(screen.game, screen.state),
      shown: ({ event }) => screen.session.name !== null && !event,
    },
  };
}

/** @param {ScreenOf<Board>} screen */
async function restart({ state, send }) {
  const detail = "The board goes back to its start. Redo brings your moves back.";
  if (state.board.over || (await confirm("Restart this game?", detail, "Restart"))) send({ do: "restart" });
}

/**
 * Who plays a board that has no moves yet, or one from a link or a file.
 * @param {ScreenOf<Board>} screen
 */
async function openPlayers({ state, ask }) {
  const list = new SeatList(await request("GET /api/choices"), asChosen(state.seats), false);
  openForm("Players", list.element, "Play", () => ask({ do: "seats", seats: list.read() }));
}
