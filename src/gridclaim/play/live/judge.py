"""Finds the par of games that ended without one: before it came, in another program, or in a file."""

import asyncio
import contextlib

from gridclaim.core.errors import GridclaimError
from gridclaim.play.live.game import Backing, LiveGame
from gridclaim.play.storage import games

_PAUSE_SECONDS = 1.0
_AT_A_TIME = 200


async def keep_judging(backing: Backing) -> None:
    """Runs until it is cancelled. It asks the engine for one par at a time, so that players hardly notice."""
    tried: set[str] = set()
    while True:
        await asyncio.sleep(_PAUSE_SECONDS)
        with contextlib.suppress(GridclaimError):  # The store gives its own warning.
            waiting = await backing.store.read(games.waiting_for_par, _AT_A_TIME + len(tried))
            tried.intersection_update(waiting)
            for game_id in [each for each in waiting if each not in tried]:
                tried.add(game_id)
                await _judge(game_id, backing)


async def _judge(game_id: str, backing: Backing) -> None:
    game = LiveGame(await backing.store.load(game_id), backing)
    game.coach.find_par()
    game.save()  # In case the game has its par already, and only its result lacks it.
    try:
        await game.become_idle()
    finally:
        game.tasks.cancel("par")
