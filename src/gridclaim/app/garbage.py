"""Keeps Python's cycle collector from stopping a crowded server.

It looks at every young object now and then, and at all of them when a quarter are new. With thousands of sockets
the first takes a tenth of a second, and the second a whole one. Objects without cycles are freed at once anyway.
"""

import asyncio
import gc
import sys
from collections.abc import Callable

_CROWD = 200
_SECONDS = 0.1
_TURNS_BETWEEN_COUNTS = 100
_GROWTH = 2


async def collect_sparingly(connections: Callable[[], int]) -> None:
    """Runs until it is cancelled. In a crowd, the collector skips all that lasts, until the heap has doubled."""
    while True:
        await asyncio.sleep(_SECONDS)
        if connections() >= _CROWD:
            try:
                await _while_crowded(connections)
            finally:
                gc.unfreeze()
            gc.collect()


async def _while_crowded(connections: Callable[[], int]) -> None:
    blocks, crowd = sys.getallocatedblocks(), connections()
    while connections() >= _CROWD // 2:
        for _ in range(_TURNS_BETWEEN_COUNTS):
            gc.freeze()
            await asyncio.sleep(_SECONDS)
        if connections() > crowd:  # What newcomers bring is no garbage.
            blocks, crowd = min(sys.getallocatedblocks(), blocks * connections() // crowd), connections()
        elif sys.getallocatedblocks() > _GROWTH * blocks:
            return
