/**
 * Keys that reach the page itself: not those typed into a field or a dialog, nor the browser's own.
 * @param {(key: string) => boolean} handle returns whether it used the key
 */
export function onKeys(handle) {
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, select");
    if (isTyping || event.altKey || document.querySelector("dialog[open]")) return;
    const key =
      event.ctrlKey || event.metaKey
        ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${event.key.toLowerCase()}`
        : event.key;
    if (handle(key)) event.preventDefault();
  });
}
