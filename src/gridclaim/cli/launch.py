"""Getting people to a server that has just started: printed links, and a browser."""

import os
import sys
import threading
import webbrowser

import segno

from gridclaim.app.limits import PUBLIC_HOST_LINK_MINUTES
from gridclaim.app.server import Server
from gridclaim.cli.messages import complain
from gridclaim.play.exchange.links import LOOPBACK


def announce(server: Server) -> None:
    if server.store.warning:
        complain(server.store.warning)
    if server.access.is_public:
        print(
            f"gridclaim listens at http://{LOOPBACK}:{server.port} for the proxy of {server.access.address}"
        )
        print(
            f"For {PUBLIC_HOST_LINK_MINUTES} minutes, this link makes you the host: {server.access.host_link}"
        )
    else:
        print(f"gridclaim is at {server.access.host_link}")
    if server.access.lan:
        print("That link makes you the host: keep it to yourself.")
        print(f"\nFriends join at {server.access.guest_link}")
        print_qr_code(server.access.guest_link)
    print("Press Ctrl-C to stop.", flush=True)


def print_qr_code(link: str) -> None:
    has_blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(link).terminal(out=sys.stdout, compact=has_blocks, border=2)


def has_display() -> bool:
    return sys.platform in ("win32", "darwin") or bool(
        os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    )


def open_browser(link: str) -> None:
    """Without a display, Python would start a text browser over the printed link."""
    if has_display():
        # Some browsers' launchers do not return until the browser closes.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
