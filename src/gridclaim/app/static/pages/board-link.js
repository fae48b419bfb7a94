// A link that holds a board starts a game on it.
import { request } from "../lib/api.js";

/** @param {string} query */
export async function gameFromLink(query) {
  const { id } = await request("POST /api/games", {}, { query });
  return `/play/${id}`;
}

export async function show() {
  location.replace(await gameFromLink(location.search.slice(1)));
}
