// The daily board's banner on the home page.

import { guarded } from "../../lib/announce.js";
import { h } from "../../lib/dom.js";
import { icon } from "../../lib/icons.js";
import { dayName, today } from "../../lib/words.js";
import { startGame } from "../../play/new-game.js";

/** @param {Home} home */
export function dailyBanner({ streak: { days, won_today } }) {
  const day = today();
  return h(
    "button",
    { class: "banner daily", type: "button", onclick: guarded(() => startGame({ daily: today() })) },
    h(
      "span",
      {},
      h("b", {}, "Daily Flood-It "),
      h("span", { class: "muted" }, won_today ? `${dayName(day)}: won` : dayName(day)),
    ),
    days > 0 && h("span", { class: "streak" }, icon("flame"), `${days}-day streak`),
    icon(won_today ? "check" : "forward"),
  );
}
