import { get } from "../lib/api.js";
import { fill, h, set } from "../lib/dom.js";
import { button, icon } from "../lib/icons.js";
import { TITLES } from "../lib/words.js";
import { keyTable, RULES } from "./rules.js";

/** @param {import("../lib/shell.js").Shell} shell */
export async function show(shell) {
  shell.setTitle("How to play");
  /** @type {{lessons: {name: string, game: string, title: string}[]}} */
  const { lessons } = shell.session.host ? await get("/api/lessons") : { lessons: [] };
  const sections = Object.entries(RULES).map(([game, rules]) => {
    const links = lessons
      .filter((each) => each.game === game)
      .map(({ name, title }) => button([icon("lesson"), title], `/lesson/${name}`));
    return h(
      "section",
      { class: "panel" },
      h("h2", {}, TITLES[game]),
      rules.map((text) => h("p", {}, text)),
      links.length > 0 && h("div", { class: "wrap" }, links),
    );
  });
  fill(
    set(shell.main, { class: "reading" }),
    sections,
    h("section", { class: "panel" }, h("h2", {}, "Keys"), keyTable()),
  );
}
