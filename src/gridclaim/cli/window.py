"""The app in a desktop window, which pywebview makes with the system's own toolkit."""

import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import ModuleType
from typing import Any

from gridclaim.app.server import Server
from gridclaim.cli.launch import has_display
from gridclaim.core.errors import GridclaimError
from gridclaim.extras import require_extra


def require_window() -> None:
    _require("webview")
    if not has_display():
        raise GridclaimError("--window needs a display, and there is none; leave it out to get the address")


def run_in_window(server: Server) -> None:
    """Closing the window stops the server, and Exit in the app closes the window."""
    webview = _require("webview")
    window = webview.create_window(
        "gridclaim", server.access.host_link, width=1100, height=820, min_size=(360, 640), text_select=True
    )
    _allow_downloads(webview, window)

    def serve() -> None:
        try:
            server.run()
        finally:
            if not window.events.closed.is_set():
                window.destroy()

    serving = ThreadPoolExecutor(1).submit(serve)
    signal.signal(signal.SIGTERM, lambda _signal, _frame: server.stop())
    try:
        # The window must have the main thread. It is not private, so that preferences are remembered.
        webview.start(private_mode=False, storage_path=str(server.store.path.parent / "window"))
    except webview.WebViewException as error:
        raise GridclaimError(f"the window cannot open: {error}") from None
    finally:
        window.events.closed.set()
        server.stop()
        serving.result()  # Raises what the server did, such as that some games are not saved.


def _require(module: str) -> ModuleType:
    return require_extra(module, "window", "--window")


def _allow_downloads(webview: ModuleType, window: Any) -> None:
    """pywebview 6.2.1 saves a download with `setPath`, which Qt 6 lacks, so on Qt we save them ourselves.

    Its own handler is then never connected, so a pywebview that has mended it will not ask a second time.
    """

    def choose_handler(renderer: str) -> None:
        is_qt = renderer == "qtwebengine"
        webview.settings["ALLOW_DOWNLOADS"] = not is_qt
        if is_qt:
            window.events.before_show += connect

    def connect() -> None:
        profile = window.native.webview.page().profile()
        profile.downloadRequested.connect(lambda download: _save_with_qt(download, window.native))

    window.events.initialized += choose_handler


def _save_with_qt(download: Any, parent: Any) -> None:
    widgets = _require("qtpy.QtWidgets")
    suggested = Path(download.downloadDirectory(), download.downloadFileName())
    chosen, _ = widgets.QFileDialog.getSaveFileName(parent, "Save file", str(suggested))
    if not chosen:
        download.cancel()  # Or what has arrived so far stays in a hidden file.
        return

    def report_failure() -> None:
        if download.state() == download.DownloadState.DownloadInterrupted:
            reason = download.interruptReasonString()
            widgets.QMessageBox.warning(parent, "Not saved", f"{chosen} was not saved. {reason}.")

    download.setDownloadDirectory(str(Path(chosen).parent))
    download.setDownloadFileName(Path(chosen).name)
    download.stateChanged.connect(report_failure)
    download.accept()
