"""How much the server takes. docs/playing-together.md lists these."""

import time
from collections.abc import Callable

from gridclaim.core.errors import GridclaimError

MAX_MESSAGE_BYTES = 4096
MAX_REQUEST_BYTES = 64 * 1024
MESSAGES_A_SECOND = 40
MESSAGE_BURST = 120
MAX_OPEN_ROOMS = 1000
MAX_PEERS_A_ROOM = 32
MAX_CONNECTIONS = 10_000
IDLE_SECONDS = 15
MAX_IMPORTS = 2


class LimitError(GridclaimError):
    """A stated limit was reached."""


class RateLimit:
    """A token bucket."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._tokens, self._counted = float(MESSAGE_BURST), now()

    def allows(self) -> bool:
        now = self._now()
        self._tokens = min(MESSAGE_BURST, self._tokens + (now - self._counted) * MESSAGES_A_SECOND)
        self._counted = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
