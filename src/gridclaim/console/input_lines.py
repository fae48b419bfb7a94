"""Standard input for an event loop, on every platform."""

import asyncio
import contextlib
import threading

_LONGEST_LINE = 1024


class InputLines:
    """It reads on a thread, so that the solver's answers arrive while the player thinks."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._lines: asyncio.Queue[str | None] = asyncio.Queue()
        self._wanted = threading.Semaphore(0)
        threading.Thread(target=self._read, daemon=True).start()

    async def next(self) -> str | None:
        """The next line, stripped and cut to a sane length, or None at the end."""
        self._wanted.release()
        return await self._lines.get()

    def _read(self) -> None:
        # Not sys.stdin itself: Python aborts at exit if another thread is still reading that.
        with (
            contextlib.suppress(OSError),
            open(0, encoding="utf-8-sig", errors="replace", closefd=False) as stream,
        ):
            while self._wanted.acquire() and (line := stream.readline(_LONGEST_LINE)):
                rest = line
                while rest and not rest.endswith("\n"):
                    rest = stream.readline(_LONGEST_LINE)
                self._deliver(line.strip())
        self._deliver(None)

    def _deliver(self, line: str | None) -> None:
        with contextlib.suppress(RuntimeError):  # The game has ended, and its loop with it.
            self._loop.call_soon_threadsafe(self._lines.put_nowait, line)
