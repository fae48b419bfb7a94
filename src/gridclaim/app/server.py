"""Running the app."""

import contextlib
from collections.abc import Iterable, Iterator

import uvicorn

from gridclaim.app import network
from gridclaim.app.access import Access
from gridclaim.app.addresses import link_host
from gridclaim.app.application import create_app
from gridclaim.app.limits import MAX_MESSAGE_BYTES
from gridclaim.play.live.game import PACE_SECONDS
from gridclaim.play.storage.store import Store

_GOODBYE_SECONDS = 2


class Server:
    """It listens from the moment it is made, so a browser can be sent to it before `run`."""

    def __init__(
        self,
        port: int | None,
        *,
        lan: bool = False,
        address: str | None = None,
        names: Iterable[str] = (),
        pace: float = PACE_SECONDS,
    ) -> None:
        host = link_host(address, lan=lan)
        self._listener = network.listen(port, lan=lan)
        self.port: int = self._listener.getsockname()[1]
        self.store = Store()
        self.access = Access(
            lan,
            self.store.secret("host"),
            self.store.secret("guest"),
            f"http://{host}:{self.port}",
            frozenset({host, *names, *(network.own_names() if lan else ())}),
        )
        self.app = create_app(self.access, self.store, self.stop, pace=pace)
        config = uvicorn.Config(
            self.app,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            # Twice the stated limit, so that a message just over it still gets its reason.
            ws_max_size=2 * MAX_MESSAGE_BYTES,
            # A compressor costs more memory than everything else about a socket.
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=_GOODBYE_SECONDS,
        )
        self._server = _Uvicorn(config)

    def run(self) -> None:
        """Serve until `stop`, Exit, Ctrl-C or SIGTERM. All of them save, and return."""
        try:
            with self.store.under_load():
                self._server.run([self._listener])
        finally:
            self._listener.close()
            self.store.close()

    def stop(self) -> None:
        self._server.should_exit = True


class _Uvicorn(uvicorn.Server):
    @contextlib.contextmanager
    def capture_signals(self) -> Iterator[None]:
        # uvicorn raises the signal again when it has shut down, which would cut our own goodbye short.
        with super().capture_signals():
            yield
            self._captured_signals.clear()
