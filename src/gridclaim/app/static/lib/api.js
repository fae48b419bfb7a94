// Requests to our own server.

/** The server refused, in its own words, or could not be reached. One that nobody catches is told to the player. */
export class RequestError extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Json>}
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new RequestError("gridclaim cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new RequestError(answer.error ?? `The server answered ${response.status}.`);
  return answer;
}

/** @param {string} path */
export function get(path) {
  return request(path);
}

/**
 * @param {string} path
 * @param {object} [body]
 */
export function post(path, body = {}) {
  return request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
