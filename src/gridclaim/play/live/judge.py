"""Finds the par of games that ended without one: before it came, in another program, or in a file."""

import asyncio
import contextlib

from gridclaim.core.errors import GridclaimError
from gridclaim.play.live.game import Backing, LiveGame
from gridclaim.play.storage import games

_PAUSE_SECONDS = 1.0
_PATIENCE_SECONDS = 120
_AT_A_TIME = 200


async def keep_judging(backing: Backing) -> None:
    """Runs until it is cancelled. It asks the engine for one par at a time, so that players hardly notice."""
    tried: set[tuple[str, int]] = set()
    while True:
        await asyncio.sleep(_PAUSE_SECONDS)
        with contextlib.suppress(GridclaimError):  # The store gives its own warning.
            waiting = await backing.store.read(games.waiting_for_par, _AT_A_TIME + len(tried))
            tried.intersection_update(waiting)
            for entry in [each for each in waiting if each not in tried]:
                tried.add(entry)
                await _judge(*entry, backing)


async def _judge(game_id: str, player: int, backing: Backing) -> None:
    game = LiveGame(await backing.store.load(game_id, player), backing)
    game.coach.find_par()
    game.save()  # In case the game has its par already, and only its result lacks it.
    try:
        # A player whose engine time is used up must not hold everyone else's games back.
        await asyncio.wait_for(game.become_idle(), _PATIENCE_SECONDS)
    except TimeoutError:
        pass
    finally:
        game.tasks.cancel("par")
