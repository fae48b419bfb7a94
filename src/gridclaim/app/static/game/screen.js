// The game's page, drawn from the server's state. It keeps no game state of its own.
import { Playfield } from "../boards/playfield.js";
import { speak } from "../lib/announce.js";
import { h, ignoreTaps, refill, set } from "../lib/dom.js";
import { button } from "../lib/icons.js";
import { claimStrip } from "./claim-parts.js";
import { Clock } from "./clock.js";
import { floodStrip, SolutionBar, Swatches } from "./flood-parts.js";
import { placeWords, playWords, reviewWords } from "./message.js";
import { ReviewPanel } from "./review-panel.js";
import { Toolbar } from "./toolbar.js";
import { toolsOf } from "./tools.js";
import { Trophy } from "./trophy.js";

export class GameScreen {
  clock = new Clock();
  #figures = h("div", { class: "figures" });
  #message = h("p", { class: "message", role: "status" });
  #ending = h("div", { class: "ending" });
  #trophy = new Trophy();
  /** @type {Board | null} The past position on show in the review. */
  #looked = null;

  /**
   * @param {GameState} state
   * @param {Session} session
   * @param {(command: object) => Promise<void>} ask fails with the server's reason
   * @param {(command: object) => void} send
   */
  constructor(state, session, ask, send) {
    this.state = state;
    this.session = session;
    this.ask = ask;
    this.send = send;
    const { board } = state;
    this.playfield = new Playfield(board, (move) => this.#play(move));
    this.playfield.element.append(this.#trophy.element);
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
      retry: (played) => {
        // At once, so that moves made before the server answers are queued and not swallowed.
        this.review.element.hidden = true;
        send({ do: "retry", played });
      },
      close: () => this.#closeReview(),
    });
    this.toolbar = new Toolbar(toolsOf(this));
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
    if (state.board.over && !this.state.board.over) ignoreTaps(this.#ending);
    this.state = state;
    this.clock.set(state.seconds, state.clockRuns);
    this.draw();
  }

  /** @param {Board} board */
  look(board) {
    this.#looked = board;
    if (this.review.isOpen) speak(placeWords(board));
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
    const [tone, ...words] = review.isOpen ? reviewWords(board, grade) : playWords(state);
    refill(set(this.#message, { "data-tone": tone }), [hint, ...words.map(String)], () =>
      h("span", {}, words),
    );
    this.#trophy.update(board, review.isOpen ? undefined : state.challenge);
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
    if (key.toLowerCase() === "v" && board.over) {
      this.openReview();
      return true;
    }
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
    refill(this.#ending, [state.board.over, state.room?.rematch, state.mine], () => this.#endingButtons());
    this.toolbar.update(state);
  }

  #endingButtons() {
    const { board, room, mine } = this.state;
    const review = board.over && button("Review", () => this.openReview());
    if (room?.rematch)
      return [
        review,
        button("Join the next game", `/play/${room.rematch}${new URL(room.link).search}`, "primary"),
      ];
    const again = board.game === "flood" ? "New board" : "Rematch";
    const mayAsk = board.over && (!room || mine.length > 0);
    return [review, mayAsk && button(again, () => this.send({ do: "rematch" }), "primary")];
  }
}
