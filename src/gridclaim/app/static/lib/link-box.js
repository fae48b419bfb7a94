import { fill, h } from "./dom.js";
import { button } from "./icons.js";

/**
 * A link with a Copy button. A phone on the LAN has plain HTTP, and so no clipboard API.
 * @param {string} label
 * @param {string} link
 */
export function linkBox(label, link) {
  const text = h("input", { readonly: true, value: link, "aria-label": label, onfocus: () => text.select() });
  const copy = button("Copy", async () => {
    text.select();
    const written = await navigator.clipboard?.writeText(link).then(
      () => true,
      () => false,
    );
    fill(copy, written || document.execCommand("copy") ? "Copied" : "Copy it by hand");
  });
  return h("div", { class: "link-box" }, text, copy);
}

/** @param {string} link */
export function qrCode(link) {
  return h("img", {
    class: "qr",
    src: `/api/qr.svg?text=${encodeURIComponent(link)}`,
    alt: "The link as a QR code",
  });
}
