"""A way to end a search from another thread, or when its time is up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Stop:
    """Call `set()` from any thread, and searches that were given this object return what they have."""

    def __init__(self) -> None:
        self.flag = bytearray(1)
        self._dependants: set[Stop] = set()

    def set(self) -> None:
        self.flag[0] = 1
        for dependant in self._dependants.copy():
            dependant.set()

    def is_set(self) -> bool:
        return bool(self.flag[0])

    @contextmanager
    def or_after(self, seconds: float | None) -> Iterator["Stop"]:
        """A stop that is set when this one is, or after that long."""
        if seconds is None:
            yield self
            return
        dependant = Stop()
        self._dependants.add(dependant)
        if self.is_set() or seconds <= 0:
            dependant.set()
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), dependant.set)
        timer.daemon = True
        timer.start()
        try:
            yield dependant
        finally:
            timer.cancel()
            self._dependants.discard(dependant)
