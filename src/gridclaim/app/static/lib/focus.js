/**
 * Returns a function to call after redrawing `region`. If that hid or removed what had the keyboard's focus, it
 * passes the focus on, where the browser would drop it to the top of the page.
 * @param {Element[]} region
 * @returns {(heir: HTMLElement) => void}
 */
export function focusKeeper(region) {
  /** @type {Element | null} */
  let last = null;
  for (const element of region)
    element.addEventListener("focusin", () => {
      last = document.activeElement;
    });
  return (heir) => {
    const isUnclaimed = document.activeElement === last || document.activeElement === document.body;
    if (last && last !== heir && isUnclaimed && !last.getClientRects().length)
      heir.focus({ preventScroll: true });
  };
}
