"""A way to end a search from another thread, or when its time is up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from gridclaim.core.arguments import require_number
from gridclaim.core.errors import SetupError, quoted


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
        seconds, dependant = require_number("the seconds", seconds), Stop()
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


def checked_stop(stop: Stop | None) -> Stop:
    """Kernels read a Stop's own flag, so an Event or a function cannot stand in for one."""
    if not isinstance(stop, Stop | None):
        raise SetupError(f"stop must be a gridclaim.Stop, not {quoted(stop)}")
    return stop or Stop()
