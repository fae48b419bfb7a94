// A finished game, move by move: the replay, and the engine's grades once they are here.
import { badge } from "../boards/emblems.js";
import { h, refill, set } from "../lib/dom.js";
import { button, iconButton } from "../lib/icons.js";
import { clamp } from "../lib/numbers.js";
import { reviewGraph } from "./review-graph.js";

export class ReviewPanel {
  /** The number of moves played in the position on show. */
  at = 0;
  #last = 0;
  #hasJumped = false;
  #verdict = h("p", { class: "verdict", role: "status" });
  #graph = h("div");
  #slips = h("ul", { class: "slips" });
  #place = h("span", { class: "place" });

  /**
   * @param {Game} game
   * @param {{look(played: number): void, retry(played: number): void, close(): void}} actions
   */
  constructor(game, actions) {
    this.game = game;
    this.actions = actions;
    this.retry = button("Retry from here", () => actions.retry(this.at), "primary");
    const steps = [
      iconButton("back", "Previous move", () => this.step(-1)),
      this.#place,
      iconButton("forward", "Next move", () => this.step(1)),
    ];
    this.element = h(
      "section",
      { class: "review", "aria-label": "Review", hidden: true },
      h(
        "div",
        { class: "review-bar" },
        steps,
        this.retry,
        iconButton("close", "Close the review", actions.close),
      ),
      h(
        "div",
        { class: "review-body", tabindex: 0, role: "group", "aria-label": "Grades" },
        this.#verdict,
        this.#graph,
        this.#slips,
      ),
    );
  }

  get isOpen() {
    return !this.element.hidden;
  }

  /** @param {number} played */
  open(played) {
    this.element.hidden = false;
    this.#hasJumped = false;
    this.at = this.#last = played;
  }

  /** @param {number} by */
  step(by) {
    this.#go(this.at + by);
  }

  /** @param {GameState} state */
  update(state) {
    const { review } = state;
    if (review && !this.#hasJumped) {
      const first = review.turning_point ?? review.grades.find((grade) => grade.loss)?.number;
      this.#go(first ? first - 1 : this.at);
    }
    this.#place.textContent = `${this.at} / ${this.#last}`;
    set(this.retry, { hidden: Boolean(state.room), disabled: this.at === this.#last });
    const verdict = review?.verdict ?? progress(state);
    refill(this.#verdict, verdict, () => verdict);
    refill(
      this.#graph,
      [review, this.at],
      () =>
        review &&
        reviewGraph(
          review,
          (outlooks) => this.game.review.graph(outlooks, state),
          this.at,
          (played) => this.#go(played),
        ),
    );
    refill(this.#slips, review, () =>
      review?.grades.map((grade) => grade.loss > 0 && this.#slip(grade, state)),
    );
    for (const slip of this.#slips.querySelectorAll("button")) {
      set(slip, { "aria-current": Number(slip.dataset.number) === this.at + 1 && "true" });
    }
  }

  /** @param {number} played */
  #go(played) {
    this.#hasJumped = true;
    this.at = clamp(played, 0, this.#last);
    this.actions.look(this.at);
  }

  /**
   * @param {Grade} grade
   * @param {GameState} state
   */
  #slip(grade, { board, seats, review }) {
    const move = (/** @type {string} */ name) => this.game.moveName(board, name);
    const notes = [
      grade.comment,
      this.game.review.cost?.(grade),
      grade.number === review?.turning_point && "decided the game",
    ];
    const content = [
      h("span", { class: "number" }, `${grade.number}.`),
      seats.length > 1 && badge(grade.player, seats[grade.player].color),
      h(
        "span",
        { class: "what" },
        h("span", {}, move(grade.move), grade.better && [" better: ", move(grade.better)]),
        h("small", {}, notes.filter(Boolean).join("; ")),
      ),
      h("span", { class: "tag", "data-proved": grade.proved }, grade.proved ? "proved" : "estimate"),
    ];
    return h(
      "li",
      {},
      h(
        "button",
        { type: "button", "data-number": grade.number, onclick: () => this.#go(grade.number - 1) },
        content,
      ),
    );
  }
}

/** @param {GameState} state */
function progress({ seats, busy, gettingReady, reviewProgress }) {
  if (seats.length > 2) return "Step through the game. Moves are graded only in games of two players.";
  if (!busy.includes("review")) return "Step through the game.";
  return gettingReady
    ? "The engine is getting ready…"
    : `Studying the game… ${Math.floor(reviewProgress * 10) * 10}%`;
}
