// A link that holds a board starts a game on it.
import { post } from "../lib/api.js";

/** @param {string} query */
export async function gameFromLink(query) {
  const { id } = await post("/api/games", { query });
  return `/play/${id}`;
}

export async function show() {
  location.replace(await gameFromLink(location.search.slice(1)));
}
