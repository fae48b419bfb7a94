import { pictureOf } from "../boards/picture.js";
import { cubePreview } from "../cube/preview.js";
import { openNewGame, quickStart, startGame } from "../game/new-game.js";
import { toast } from "../lib/announce.js";
import { get, messageOf } from "../lib/api.js";
import { fill, h, oneAtATime, prefersStillness, refill, set } from "../lib/dom.js";
import { button, icon, iconButton } from "../lib/icons.js";
import { counted, dayName, describe, TITLES, today } from "../lib/words.js";
import { acceptDrops, openFileDialog } from "./open.js";

/** @type {Record<string, string>} */
const PITCHES = {
  flood: "One colour, against a proved par",
  dots: "The fourth corner takes the square",
  boxes: "The pencil-and-paper classic",
  cube: "Enclose land, in real time",
};
const FRAME_MS = 900;
const ROOMS_MS = 3000;

/** @typedef {{resume: {id: string, summary: Summary} | null, seats: Seat[], boards: Board[]}} Card */

/** @param {import("../lib/shell.js").Shell} shell */
export async function show(shell) {
  if (!shell.session.host) return showLobby(shell);
  /** @type {{streak: {days: number, won_today: boolean}, games: Record<string, Card>}} */
  const { streak, games } = await get(`/api/home?today=${today()}`);
  const cube = h(
    "li",
    { class: "card" },
    h("a", { class: "card-face", href: "/cube" }, face("cube", cubePreview(), PITCHES.cube)),
  );
  const links = [
    button([icon("history"), "History"], "/history", "quiet"),
    button([icon("open"), "Open"], guarded(openFileDialog), "quiet"),
    button([icon("lesson"), "How to play"], "/help", "quiet"),
  ];
  fill(
    set(shell.main, { class: "home" }),
    h(
      "ul",
      { class: "cards" },
      Object.entries(games).map(([game, card]) => gameCard(game, card)),
      cube,
    ),
    dailyBanner(streak),
    roomList(null),
    h("nav", { "aria-label": "More" }, links),
  );
  acceptDrops();
}

/** @param {() => Promise<unknown>} action */
function guarded(action) {
  return oneAtATime(() => action().catch((error) => toast(messageOf(error))));
}

/**
 * @param {string} game
 * @param {Element} picture
 * @param {Child} detail
 */
function face(game, picture, detail) {
  return [
    h("span", { class: "card-picture" }, picture),
    h("span", { class: "card-title" }, TITLES[game]),
    h("span", { class: "muted" }, detail),
  ];
}

/**
 * @param {string} game
 * @param {Card} card
 */
function gameCard(game, { resume, seats, boards }) {
  let frame = Math.floor(boards.length * (game === "flood" ? 0.3 : 0.75));
  const picture = pictureOf(boards[frame], false);
  const advance = () => picture.draw(boards[frame++ % boards.length], { seats });
  advance();
  if (!resume) setInterval(() => prefersStillness() || advance(), FRAME_MS);
  const start = resume
    ? h(
        "a",
        { class: "card-face", href: `/play/${resume.id}` },
        face(game, picture.element, [h("b", {}, "Resume "), describe(resume.summary)]),
      )
    : h(
        "button",
        { class: "card-face", type: "button", onclick: guarded(() => quickStart(game)) },
        face(game, picture.element, PITCHES[game]),
      );
  return h(
    "li",
    { class: "card", "data-game": game },
    start,
    iconButton(
      "plus",
      `New game of ${TITLES[game]}`,
      guarded(() => openNewGame(game)),
    ),
  );
}

/** @param {{days: number, won_today: boolean}} streak */
function dailyBanner({ days, won_today }) {
  const day = today();
  return h(
    "button",
    { class: "daily", type: "button", onclick: guarded(() => startGame({ daily: today() })) },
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

/** @param {string | null} whenEmpty */
function roomList(whenEmpty) {
  const list = h("div", { class: "rooms" });
  async function refresh() {
    /** @type {{rooms: {id: string, invitation: string, open: number, seated: boolean, summary: Summary}[]}} */
    const { rooms } = await get("/api/rooms").catch(() => ({ rooms: [] }));
    const rows = rooms.map(({ id, invitation, open, seated, summary }) => ({
      link: `/play/${id}?invitation=${invitation}`,
      title: `${TITLES[summary.game]} `,
      detail: describe(summary),
      action: seated ? "Resume" : open ? `Join: ${counted(open, "seat")}` : "Watch",
    }));
    refill(list, rows, () => [
      rows.map(({ link, title, detail, action }) =>
        h(
          "a",
          { class: "daily", href: link },
          h("span", {}, h("b", {}, title), h("span", { class: "muted" }, detail)),
          action,
          icon("forward"),
        ),
      ),
      !rows.length && whenEmpty && h("p", {}, whenEmpty),
    ]);
  }
  refresh();
  setInterval(refresh, ROOMS_MS);
  return list;
}

/** @param {import("../lib/shell.js").Shell} shell */
function showLobby(shell) {
  const { guest } = shell.session;
  const whenEmpty = guest
    ? "No game is open yet. It appears here as soon as the host starts one."
    : "Ask the host for a link or a QR code. If you are the host, open the link that gridclaim printed at its start.";
  const links = h(
    "div",
    { class: "wrap" },
    guest && button("The cube", "/cube"),
    button("How to play", "/help"),
  );
  fill(set(shell.main, { class: "notice-page" }), h("h2", {}, "Join a game"), roomList(whenEmpty), links);
}
