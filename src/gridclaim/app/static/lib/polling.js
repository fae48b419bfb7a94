import { request } from "./api.js";

/**
 * Keep a page up to date, for as long as it can be seen. Returns a way to refresh it at once.
 * @template {keyof Answers} Route
 * @param {import("./shell.js").Shell} shell
 * @param {[route: Route, fields?: Record<string, string>]} source
 * @param {number} milliseconds
 * @param {(answer: Answers[Route]) => void} draw
 */
export function poll(shell, [route, fields], milliseconds, draw) {
  let [asked, drawn] = [0, 0];
  async function refresh() {
    const number = ++asked;
    const answer = await request(route, fields).catch(() => null);
    if (number < drawn) return;
    drawn = number;
    shell.showConnection(answer ? "open" : "lost");
    if (answer) draw(answer);
  }
  refresh();
  setInterval(() => document.hidden || refresh(), milliseconds);
  return refresh;
}
