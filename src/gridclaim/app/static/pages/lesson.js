// A lesson: a few small positions, in which the solver judges each move and plays the other side.
import { Playfield } from "../boards/playfield.js";
import { speak } from "../lib/announce.js";
import { messageOf, request } from "../lib/api.js";
import { fill, h, prefersStillness, set } from "../lib/dom.js";
import { loadGame } from "../lib/games.js";
import { button } from "../lib/icons.js";
import { onKeys } from "../lib/keys.js";
import { playSound } from "../lib/sound.js";
import { GETTING_READY } from "../lib/words.js";

const REPLY_MS = 450;
const SLOW_MS = 1500;

/**
 * @param {import("../lib/shell.js").Shell} shell
 * @param {string} name
 */
export async function show(shell, name) {
  const lesson = await request("GET /api/lessons/{name}", { name });
  const game = await loadGame(shell.session, lesson.steps[0].board.game);
  shell.setTitle(lesson.title);
  /** @type {StepScreen} */
  let screen;
  /** @param {number} index */
  function open(index) {
    const last = lesson.next
      ? button(`Next: ${lesson.next.title}`, `/lesson/${lesson.next.name}`, "primary")
      : button("Play a game", "/", "primary");
    const onward = index + 1 < lesson.steps.length ? button("Next", () => open(index + 1), "primary") : last;
    screen = new StepScreen(game, lesson, { name, index }, onward);
    fill(set(shell.main, { class: "play-page fitted lesson" }), screen.element);
    if (!index) return;
    screen.playfield.surface.focus();
    speak(lesson.steps[index].task);
  }
  open(0);
  onKeys((key) => screen.playfield.press(key));
}

class StepScreen {
  /** @type {string[]} */
  #moves = [];
  #isOpen = true;
  #figures = h("div", { class: "figures" });
  #message = h("p", { class: "message", role: "status" });
  #actions = h("div", { class: "ending" });

  /**
   * @param {Game} game
   * @param {LessonPage} lesson
   * @param {{name: string, index: number}} step
   * @param {HTMLElement} onward
   */
  constructor(game, { seats, steps }, step, onward) {
    const { index } = step;
    this.game = game;
    this.seats = seats;
    this.step = step;
    this.onward = onward;
    this.board = steps[index].board;
    this.playfield = new Playfield(game, this.board, (move) => this.#answer(move));
    const task = h(
      "p",
      { class: "task" },
      h("b", {}, `${index + 1} of ${steps.length}. `),
      steps[index].task,
    );
    const strip = h("div", { class: "strip" }, this.#figures);
    this.element = h(
      "div",
      { class: "play-area" },
      h("div", {}, task, strip),
      this.playfield.element,
      this.#message,
      h("div", { class: "deck" }, this.#actions),
    );
    this.#draw(this.board);
  }

  /**
   * @param {Board} board
   * @param {Partial<Marks>} [marks]
   */
  #draw(board, marks) {
    this.board = board;
    this.playfield.draw(board, { seats: this.seats, playable: this.#isOpen, ...marks });
    fill(this.#figures, this.game.strip(board, { seats: this.seats, leaders: [] }));
  }

  /**
   * @param {Child} words
   * @param {Message[0]} tone
   */
  #say(words, tone) {
    fill(set(this.#message, { "data-tone": tone }), h("span", {}, words));
  }

  /** @param {string} move */
  #reveal(move) {
    this.#draw(this.board, { hint: move });
    this.#say(["Try ", this.game.moveName(this.board, move), ", which is marked."], "plain");
  }

  /** @param {string} move */
  async #answer(move) {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    const slow = setTimeout(() => this.#say(GETTING_READY, "plain"), SLOW_MS);
    const verdict = await request("POST /api/lessons/{name}/{index}", this.step, { moves: this.#moves, move })
      .catch((error) => void this.#say(messageOf(error), "bad"))
      .finally(() => clearTimeout(slow));
    this.#isOpen = !verdict;
    if (!verdict) return;
    this.#say(verdict.comment, verdict.right ? "good" : "bad");
    playSound(verdict.right ? "capture" : "refuse");
    for (const [index, board] of verdict.boards.entries()) {
      if (index && !prefersStillness()) await new Promise((resolve) => setTimeout(resolve, REPLY_MS));
      this.#draw(board);
    }
    this.#moves = verdict.moves;
    this.#isOpen = !verdict.done;
    this.#draw(this.board, { mistake: verdict.better && move });
    const { better } = verdict;
    const showMe = better && button("Show me", () => this.#reveal(better));
    fill(this.#actions, verdict.done ? this.onward : showMe);
    if (verdict.done) this.onward.focus();
  }
}
