// The game's page, drawn from the server's state. It keeps no game state of its own.
import { Playfield } from "../boards/playfield.js";
import { speak } from "../lib/announce.js";
import { confirm } from "../lib/dialog.js";
import { h, refill, set } from "../lib/dom.js";
import { button } from "../lib/icons.js";
import { recall, remember } from "../lib/preferences.js";
import { claimMessage, claimStrip } from "./claim-parts.js";
import { Clock } from "./clock.js";
import { chip, floodMessage, floodStrip, SolutionBar, Swatches } from "./flood-parts.js";
import { openNewGame } from "./new-game.js";
import { ReviewPanel } from "./review-panel.js";
import { Toolbar } from "./toolbar.js";

export class GameScreen {
  clock = new Clock();
  #figures = h("div", { class: "figures" });
  #message = h("p", { class: "message", role: "status" });
  #ending = h("div", { class: "ending" });
  /** @type {Board | null} The past position on show in the review. */
  #looked = null;

  /**
   * @param {GameState} state
   * @param {Session} session
   * @param {(command: object) => void} send
   */
  constructor(state, session, send) {
    this.state = state;
    this.session = session;
    this.send = send;
    const { board } = state;
    this.playfield = new Playfield(board, (move) => this.#play(move));
    this.swatches =
      board.game === "flood"
        ? new Swatches(
            board,
            (move) => this.#play(move),
            (move) => this.playfield.picture.preview?.(move),
          )
        : null;
    this.solution = new SolutionBar({
      back: () => send({ do: "undo" }),
      next: () => this.#play(this.#advisedMove()),
      close: () => send({ do: "solution", on: false }),
    });
    this.review = new ReviewPanel({
      look: (played) => send({ do: "look", played }),
      retry: (played) => send({ do: "retry", played }),
      close: () => this.#closeReview(),
    });
    this.toolbar = new Toolbar(this.#tools());
    const deck = h(
      "div",
      { class: "deck" },
      this.swatches?.element,
      this.solution.element,
      this.#ending,
      this.toolbar.element,
    );
    const strip = h(
      "div",
      { class: "strip", "data-seats": state.seats.length },
      this.#figures,
      this.clock.element,
    );
    this.elements = [
      h("div", { class: "table" }, strip, this.playfield.element, this.#message, deck),
      this.review.element,
    ];
  }

  /** @param {GameState} state */
  update(state) {
    if (state.revision !== this.state.revision) this.review.element.hidden = true;
    this.state = state;
    this.clock.set(state.seconds, state.clockRuns);
    this.draw();
  }

  /** @param {Board} board */
  look(board) {
    this.#looked = board;
    if (this.review.isOpen) speak(board.played ? `After move ${board.played}.` : "The start.");
    this.draw();
  }

  draw() {
    const { state, review } = this;
    if (review.isOpen) review.update(state);
    else this.#looked = null;
    const board = this.#looked ?? state.board;
    const grade = review.isOpen ? state.review?.grades[board.played] : undefined;
    const hint = review.isOpen ? grade?.better : this.#advisedMove();
    const playable =
      !review.isOpen && !board.over && (board.game === "flood" || state.mine.includes(board.turn));
    const mistake = grade?.loss ? grade.move : null;
    this.playfield.picture.draw(board, {
      seats: state.seats,
      playable,
      hint,
      mistake,
      overlay: review.isOpen ? undefined : state.overlay,
    });
    refill(this.#figures, [board, state.challenge, state.seats, state.room], () =>
      board.game !== "flood"
        ? claimStrip(board, state)
        : state.challenge && floodStrip(board, state.challenge),
    );
    const [tone, ...words] = review.isOpen ? reviewWords(board, grade) : this.#words();
    refill(set(this.#message, { "data-tone": tone }), [hint, ...words.map(String)], () =>
      h("span", {}, words),
    );
    this.#drawDeck(board, hint);
  }

  /**
   * Returns whether the key was used. A colour's letter wins over a command's, which Shift still gives.
   * @param {string} key
   */
  press(key) {
    const { board } = this.state;
    if (this.review.isOpen) {
      if (key === "Escape") this.#closeReview();
      else if (key === "ArrowLeft" || key === "ArrowRight") this.review.step(key === "ArrowLeft" ? -1 : 1);
      else return this.toolbar.press(key);
      return true;
    }
    const swatch =
      board.game === "flood" && board.swatches.find(({ symbol }) => symbol.toLowerCase() === key);
    if (swatch) this.#play(swatch.label);
    return Boolean(swatch) || this.playfield.press(key) || this.toolbar.press(key);
  }

  openReview() {
    this.review.open(this.state.board.played);
    if (this.state.seats.length <= 2) this.send({ do: "review" });
    this.draw();
  }

  #closeReview() {
    this.review.element.hidden = true;
    this.draw();
  }

  /** @param {string | null | undefined} move */
  #play(move) {
    if (move && !this.review.isOpen) this.send({ do: "move", move });
  }

  #advisedMove() {
    const solution = this.state.challenge?.solution;
    return solution ? solution.moves[solution.played] : this.state.hint?.move;
  }

  /** @returns {[string, ...Child[]]} a tone, and the message */
  #words() {
    const { board, result, hint, busy, gettingReady, challenge } = this.state;
    const isAsking = busy.includes("hint") || busy.includes("solution");
    if (result) return ["result", result];
    if (hint) return ["plain", "Try ", moveName(board, hint.move), `. ${hint.reason}`];
    if (gettingReady && (isAsking || busy.includes("computer")))
      return ["plain", "The engine is getting ready. This is slow only the first time."];
    if (isAsking) return ["plain", "Thinking…"];
    if (board.game !== "flood") return ["turn", claimMessage(board, this.state)];
    if (challenge?.solution)
      return [
        "plain",
        `Solution: step ${challenge.solution.played + 1} of ${challenge.solution.moves.length}.`,
      ];
    return [challenge?.verdict === "lost" ? "bad" : "plain", challenge && floodMessage(board, challenge)];
  }

  /**
   * @param {Board} board
   * @param {string | null | undefined} hint
   */
  #drawDeck(board, hint) {
    const { state } = this;
    const solution = !state.board.over && state.challenge?.solution;
    this.solution.element.hidden = !solution;
    if (board.game === "flood" && this.swatches) {
      this.swatches.element.hidden = state.board.over || Boolean(solution);
      this.swatches.update(board, hint);
      if (solution) this.solution.update(board, solution);
    }
    refill(
      this.#ending,
      [state.board.over, state.room?.rematch, state.mine],
      () => state.board.over && this.#endingButtons(),
    );
    this.toolbar.update(state);
  }

  #endingButtons() {
    const { board, room, mine } = this.state;
    const again = board.game === "flood" ? "New board" : room?.rematch ? "Join the rematch" : "Rematch";
    const follow =
      room?.rematch &&
      button("Watch the rematch", `/play/${room.rematch}${new URL(room.link).search}`, "primary");
    return [
      button("Review", () => this.openReview()),
      room && !mine.length ? follow : button(again, () => this.send({ do: "rematch" }), "primary"),
    ];
  }

  async #restart() {
    const { board } = this.state;
    if (
      board.over ||
      (await confirm(
        "Restart this game?",
        "The board goes back to its start. Redo brings your moves back.",
        "Restart",
      ))
    ) {
      this.send({ do: "restart" });
    }
  }

  #toggleSolution() {
    const { board, challenge } = this.state;
    if (board.over) this.send({ do: "restart" });
    this.send({ do: "solution", on: board.over || !challenge?.solution });
  }

  #toggleOverlay() {
    remember("overlay", !recall("overlay", false));
    this.send({ do: "overlay", on: recall("overlay", false) });
  }

  /** @returns {import("./toolbar.js").Tool[]} */
  #tools() {
    /** @typedef {(state: GameState) => boolean} Test */
    /** @type {Test} */
    const alone = ({ room }) => !room;
    /** @type {Test} */
    const isLost = ({ challenge, board }) => challenge?.verdict === "lost" && !board.over;
    const command = (/** @type {string} */ name) => () => this.send({ do: name });
    const { game } = this.state.board;
    const isFlood = game === "flood";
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
        run: () => this.#restart(),
        shown: alone,
        enabled: ({ board }) => board.played > 0,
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
        run: () => this.#toggleSolution(),
        shown: () => isFlood,
      },
      {
        label: "Coach",
        icon: "coach",
        key: "c",
        run: () => this.#toggleOverlay(),
        shown: (state) => !isFlood && alone(state),
        pressed: ({ overlay }) => Boolean(overlay),
      },
      { label: "Review", icon: "review", key: "v", run: () => this.openReview(), shown: isLost },
      {
        label: "New",
        icon: "plus",
        key: "n",
        run: () => openNewGame(game, this.state.id),
        shown: () => this.session.host,
      },
    ];
  }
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
function reviewWords(board, grade) {
  if (!grade) return ["plain", board.played ? `After move ${board.played}.` : "The start."];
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
