"""Getting people to a server that has just started: printed links, a browser, or a window."""

import os
import signal
import sys
import threading
import webbrowser

import segno

from gridclaim.app.server import Server
from gridclaim.cli.messages import complain
from gridclaim.core.errors import GridclaimError
from gridclaim.extras import require_extra


def announce(server: Server) -> None:
    if server.store.warning:
        complain(server.store.warning)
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


def require_window() -> None:
    require_extra("webview", "window", "--window")
    if not has_display():
        raise GridclaimError("--window needs a display, and there is none; leave it out to get the address")


def run_in_window(server: Server) -> None:
    """Closing the window stops the server, and Exit in the app closes the window."""
    webview = require_extra("webview", "window", "--window")
    webview.settings["ALLOW_DOWNLOADS"] = True
    window = webview.create_window(
        "gridclaim", server.access.host_link, width=1100, height=820, min_size=(360, 640), text_select=True
    )

    def serve() -> None:
        server.run()
        if not window.events.closed.is_set():
            window.destroy()

    serving = threading.Thread(target=serve)
    serving.start()
    signal.signal(signal.SIGTERM, lambda _signal, _frame: server.stop())
    try:
        # The window must have the main thread. It is not private, so that preferences are remembered.
        webview.start(private_mode=False, storage_path=str(server.store.path.parent / "window"))
    except webview.WebViewException as error:
        raise GridclaimError(f"the window cannot open: {error}") from None
    finally:
        window.events.closed.set()
        server.stop()
        serving.join()
