"""The time that a game has been played for."""

import time
from collections.abc import Callable


class Stopwatch:
    """A stopwatch. It is monotonic, so a change of the computer's time does not move it."""

    def __init__(self, seconds: float = 0.0, now: Callable[[], float] = time.monotonic) -> None:
        self._banked = seconds
        self._now = now
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._banked if self._since is None else self._banked + self._now() - self._since

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def start(self) -> None:
        if self._since is None:
            self._since = self._now()

    def pause(self) -> None:
        self._banked, self._since = self.seconds, None

    def reset(self) -> None:
        self._banked, self._since = 0.0, None
