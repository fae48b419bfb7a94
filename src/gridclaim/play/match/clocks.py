"""The time that each of two players has left."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from gridclaim.core.errors import SetupError, quoted, require_whole

MAX_BASE_SECONDS = 3 * 3600
MAX_INCREMENT_SECONDS = 180
_LONGEST_SECONDS = 1e9


@dataclass(frozen=True)
class TimeControl:
    """Each player starts with `base` seconds, and gains `increment` with each move."""

    base: int
    increment: int = 0

    def __post_init__(self) -> None:
        require_whole("a clock's seconds", self.base, 1, MAX_BASE_SECONDS)
        require_whole("a clock's increment", self.increment, 0, MAX_INCREMENT_SECONDS)


class Clocks:
    """At most one runs. They are monotonic, so a change of the computer's time does not move them."""

    def __init__(self, control: TimeControl, left: Sequence[float] | None = None) -> None:
        self.control = control
        self.running: int | None = None
        self._left = [float(control.base)] * 2 if left is None else list(left)
        self._since = 0.0
        if len(self._left) != 2 or not all(0 <= each < _LONGEST_SECONDS for each in self._left):
            raise SetupError(f"the clocks cannot have {quoted(self._left)} seconds left")

    @property
    def left(self) -> list[float]:
        spent = time.monotonic() - self._since
        return [max(0.0, each - spent * (seat == self.running)) for seat, each in enumerate(self._left)]

    def run(self, seat: int | None) -> None:
        """Stop the clock that runs, and start this one."""
        self._left, self.running, self._since = self.left, seat, time.monotonic()

    def add(self, seat: int, seconds: float) -> None:
        self.run(self.running)
        self._left[seat] += seconds

    def afresh(self) -> "Clocks":
        return Clocks(self.control)
