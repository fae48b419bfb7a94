/** @type {Record<string, string>} */
export const TITLES = { flood: "Flood-It", dots: "Dots", boxes: "Boxes", cube: "Cube" };

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number} number */
function twoDigits(number) {
  return String(Math.floor(number)).padStart(2, "0");
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const minutes = Math.floor(seconds / 60);
  const start = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${start}:${twoDigits(seconds % 60)}`;
}

/** The date on the player's own calendar. Counting hours from an epoch would slip at daylight saving. */
export function today() {
  const now = new Date();
  return `${now.getFullYear()}-${twoDigits(now.getMonth() + 1)}-${twoDigits(now.getDate())}`;
}

/** @param {string} day as `today` gives it */
export function dayName(day) {
  return new Date(`${day}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" });
}

/** @param {Summary} game */
export function describe(game) {
  const size = game.size.replace("x", "×");
  if (game.daily) return `Daily board, ${dayName(game.daily)}`;
  if (game.colors) return `${size}, ${counted(game.colors, "colour")}`;
  const names = game.names.map((name, seat) =>
    game.levels[seat] ? `${name} (level ${game.levels[seat]})` : name,
  );
  return `${size}, ${names.join(" v ")}`;
}

export const GETTING_READY = "The engine is getting ready. This is slow only the first time.";
