// The game's page, drawn from the server's state. It keeps no game state of its own.
import { Playfield } from "../boards/playfield.js";
import { speak } from "../lib/announce.js";
import { fillIfChanged, h, ignoreTaps, refill, set } from "../lib/dom.js";
import { button } from "../lib/icons.js";
import { playSound } from "../lib/sound.js";
import { Toolbar } from "../lib/toolbar.js";
import { placeWords, playMessage, reviewMessage } from "./message.js";
import { ReviewPanel } from "./review-panel.js";
import { Stopwatch } from "./stopwatch.js";

export class GameScreen {
  #stopwatch = new Stopwatch();
  #figures = h("div", { class: "figures" });
  #message = h("p", { class: "message", role: "status" });
  #ending = h("div", { class: "ending" });
  /** @type {Board | null} The past position on show in the review. */
  #looked = null;

  /**
   * @param {Game} game
   * @param {GameState} state
   * @param {Session} session
   * @param {(command: object) => Promise<void>} ask fails with the server's reason
   * @param {(command: object) => void} send
   */
  constructor(game, state, session, ask, send) {
    this.game = game;
    this.state = state;
    this.session = session;
    this.ask = ask;
    this.send = send;
    this.playfield = new Playfield(game, state.board, (move) => this.play(move));
    this.picture = this.playfield.picture;
    this.review = new ReviewPanel(game, {
      look: (played) => send({ do: "look", played }),
      retry: (played) => {
        // At once, so that moves made before the server answers are queued and not swallowed.
        this.review.element.hidden = true;
        send({ do: "retry", played });
      },
      close: () => this.#closeReview(),
    });
    this.controls = game.controls?.(this);
    this.toolbar = new Toolbar(game.tools(this));
    this.playfield.element.append(...(this.controls?.overBoard ?? []));
    const deck = h("div", { class: "deck" }, this.controls?.underBoard, this.#ending, this.toolbar.element);
    const strip = h(
      "div",
      { class: "strip", "data-seats": state.seats.length },
      this.#figures,
      this.#stopwatch.element,
    );
    this.elements = [
      h("div", { class: "play-area" }, strip, this.playfield.element, this.#message, deck),
      this.review.element,
    ];
  }

  get isReviewing() {
    return this.review.isOpen;
  }

  /** @param {GameState} state */
  update(state) {
    this.#giveFeedback(this.state, state);
    if (state.revision !== this.state.revision) this.review.element.hidden = true;
    if (state.board.over && !this.state.board.over) ignoreTaps(this.#ending);
    this.state = state;
    this.#stopwatch.set(state.seconds, state.clockRuns);
    this.draw();
  }

  /** @param {Board} board */
  look(board) {
    this.#looked = board;
    if (this.review.isOpen) speak(placeWords(board));
    this.draw();
  }

  draw() {
    const { game, state, review } = this;
    if (review.isOpen) review.update(state);
    else this.#looked = null;
    const board = this.#looked ?? state.board;
    const grade = state.review?.grades[board.played];
    const marks = review.isOpen
      ? { seats: state.seats, hint: grade?.better, mistake: grade?.loss ? grade.move : null }
      : game.marks(state);
    this.picture.draw(board, marks);
    fillIfChanged(this.#figures, game.strip(board, state));
    const [tone, ...words] = review.isOpen ? reviewMessage(game, board, grade) : playMessage(game, state);
    fillIfChanged(set(this.#message, { "data-tone": tone }), h("span", {}, words));
    this.controls?.update(board, marks);
    refill(this.#ending, [state.board.over, state.room?.rematch, state.mine], () => this.#endingButtons());
    this.toolbar.update(state);
  }

  /**
   * Returns whether the key was used.
   * @param {string} key
   */
  press(key) {
    if (this.review.isOpen) {
      if (key === "Escape") this.#closeReview();
      else if (key === "ArrowLeft" || key === "ArrowRight") this.review.step(key === "ArrowLeft" ? -1 : 1);
      else return this.toolbar.press(key);
      return true;
    }
    if (key.toLowerCase() === "v" && this.state.board.over) {
      this.openReview();
      return true;
    }
    return this.controls?.press(key) || this.playfield.press(key) || this.toolbar.press(key);
  }

  /** @param {string} move */
  play(move) {
    if (!this.review.isOpen) this.send({ do: "move", move });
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

  /**
   * What a change of state sounds like, and what a screen reader hears of it.
   * @param {GameState} before
   * @param {GameState} state
   */
  #giveFeedback(before, state) {
    const { played } = state.board;
    if (played < before.board.played) speak(played ? `Back to move ${played}.` : "Back to the start.");
    if (played <= before.board.played) return;
    const { words, sound, pitch } = this.game.feedback(before, state);
    speak(words);
    playSound(sound, pitch);
  }

  #endingButtons() {
    const { board, room, mine } = this.state;
    const review = board.over && button("Review", () => this.openReview());
    if (room?.rematch)
      return [
        review,
        button("Join the next game", `/play/${room.rematch}${new URL(room.link).search}`, "primary"),
      ];
    const mayAsk = board.over && (!room || mine.length > 0);
    return [review, mayAsk && button(this.game.again, () => this.send({ do: "rematch" }), "primary")];
  }
}
