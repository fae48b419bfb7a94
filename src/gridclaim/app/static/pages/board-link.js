// A link that holds a board starts a game on it.
import { post } from "../lib/api.js";

/** @param {URLSearchParams} query */
export async function gameFromLink(query) {
  const position = query.get("position");
  if (!position) throw new Error("This link holds no board.");
  const { id } = await post("/api/games", { position, difficulty: query.get("difficulty") });
  return `/play/${id}`;
}

export async function show() {
  location.replace(await gameFromLink(new URLSearchParams(location.search)));
}
