import { cubePreview } from "../cube/preview.js";
import { request } from "../lib/api.js";
import { fill, h, oneAtATime, prefersStillness, refill, set } from "../lib/dom.js";
import { loadGames } from "../lib/games.js";
import { button, icon, iconButton } from "../lib/icons.js";
import { counted, today } from "../lib/words.js";
import { openNewGame, quickStart } from "../play/new-game.js";
import { acceptDrops, openFileDialog } from "./open.js";

const FRAME_MS = 900;
const ROOMS_MS = 3000;

/** @param {import("../lib/shell.js").Shell} shell */
export async function show(shell) {
  const { session } = shell;
  if (!session.host) return showLobby(shell, await loadGames(session));
  /** @type {[Home, Record<string, Game>]} */
  const [home, games] = await Promise.all([request("GET /api/home", { today: today() }), loadGames(session)]);
  const cube = h(
    "li",
    { class: "card" },
    h("a", { class: "card-face", href: "/cube" }, cardFace(session.cube, cubePreview())),
  );
  const links = [
    button([icon("history"), "History"], "/history", "quiet"),
    button([icon("open"), "Open"], () => openFileDialog(), "quiet"),
    button([icon("lesson"), "How to play"], "/help", "quiet"),
  ];
  fill(
    set(shell.main, { class: "home" }),
    h(
      "ul",
      { class: "cards" },
      Object.values(games).map((game) => gameCard(game, home.games[game.name])),
      cube,
    ),
    Object.values(games).map((game) => game.banner?.(home)),
    roomList(shell, games, null),
    h("nav", { "aria-label": "More" }, links),
  );
  acceptDrops();
}

/**
 * @param {GameInfo} game
 * @param {Element} picture
 * @param {Child} [detail]
 */
function cardFace(game, picture, detail = game.pitch) {
  return [
    h("span", { class: "card-picture" }, picture),
    h("span", { class: "card-title" }, game.title),
    h("span", { class: "muted" }, detail),
  ];
}

/**
 * @param {Game} game
 * @param {Card} card
 */
function gameCard(game, { resume, seats, boards }) {
  let frame = Math.floor(boards.length * game.demonstrationFrom);
  const picture = game.picture(boards[frame], false);
  const advance = () => picture.draw(boards[frame++ % boards.length], { seats });
  advance();
  if (!resume) setInterval(() => prefersStillness() || advance(), FRAME_MS);
  const start = resume
    ? h(
        "a",
        { class: "card-face", href: `/play/${resume.id}` },
        cardFace(game, picture.element, [h("b", {}, "Resume "), game.describe(resume.summary)]),
      )
    : h(
        "button",
        { class: "card-face", type: "button", onclick: oneAtATime(() => quickStart(game)) },
        cardFace(game, picture.element),
      );
  return h(
    "li",
    { class: "card", "data-game": game.name },
    start,
    iconButton("plus", `New game of ${game.title}`, () => openNewGame(game)),
  );
}

/**
 * @param {import("../lib/shell.js").Shell} shell
 * @param {Record<string, Game>} games
 * @param {string | null} whenEmpty
 */
function roomList(shell, games, whenEmpty) {
  const list = h("div", { class: "rooms" });
  async function refresh() {
    /** @type {{rooms: {id: string, invitation: string, open: number, seated: boolean, summary: Summary}[]} | null} */
    const answer = await request("GET /api/rooms").catch(() => null);
    shell.showConnection(answer ? "open" : "lost");
    if (!answer) return;
    const rows = answer.rooms.map(({ id, invitation, open, seated, summary }) => ({
      link: `/play/${id}?invitation=${invitation}`,
      title: `${games[summary.game].title} `,
      detail: games[summary.game].describe(summary),
      action: seated ? "Resume" : open ? `Join: ${counted(open, "seat")}` : "Watch",
    }));
    refill(list, rows, () => [
      rows.map(({ link, title, detail, action }) =>
        h(
          "a",
          { class: "banner", href: link },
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

/**
 * @param {import("../lib/shell.js").Shell} shell
 * @param {Record<string, Game>} games
 */
function showLobby(shell, games) {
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
  fill(
    set(shell.main, { class: "notice-page" }),
    h("h2", {}, "Join a game"),
    roomList(shell, games, whenEmpty),
    links,
  );
}
