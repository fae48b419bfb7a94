// Telling the player: in a toast that everyone sees, or only to a screen reader.
import { messageOf } from "./api.js";
import { fill, h, oneAtATime } from "./dom.js";

const TOAST_MS = 3500;
const LINES_KEPT = 8;

const spoken = h("div", { class: "unseen", role: "log", "aria-live": "polite", id: "spoken" });
const toasts = h("div", { class: "toasts", role: "alert" });
document.body.append(spoken, toasts);
let timer = 0;

/**
 * Each line is a new element, so that quick moves queue up and a repeated one is still read.
 * @param {string} text
 */
export function speak(text) {
  spoken.append(h("p", {}, text));
  if (spoken.children.length > LINES_KEPT) spoken.firstChild?.remove();
}

/** @param {string} text */
export function toast(text) {
  fill(toasts, h("p", { class: "toast" }, text));
  clearTimeout(timer);
  timer = setTimeout(() => fill(toasts), TOAST_MS);
}

/** @param {() => Promise<unknown>} action */
export function guarded(action) {
  return oneAtATime(() => action().catch((error) => toast(messageOf(error))));
}
