// Requests to our own server. A refusal becomes an Error with the server's own words.

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Json>}
 */
export async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("gridclaim cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.error ?? `The server answered ${response.status}.`);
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
