"""The games that programs can play. The arena and the engine ask a game's `Referee`, and never which it is."""

from collections.abc import Callable
from functools import lru_cache

from gridclaim.arena.referees.claim import ClaimReferee
from gridclaim.arena.referees.cube import CubeReferee
from gridclaim.arena.referees.referee import Referee, Scored
from gridclaim.core.claim import CLAIM_GAMES
from gridclaim.core.cube import Cube
from gridclaim.core.errors import SetupError, quoted
from gridclaim.core.registry import Registry

_REFEREES: Registry[Callable[[str], Referee[Scored]]] = Registry()

for _game in CLAIM_GAMES:
    _REFEREES.add(_game, ClaimReferee)
_REFEREES.add(Cube.game, CubeReferee)


@lru_cache(maxsize=16)
def referee_for(game: str) -> Referee[Scored]:
    """`game` is a position, or the cube with its settings."""
    if (name := game.partition(":")[0].strip().lower()) not in _REFEREES:
        raise SetupError(
            f"the game must be a position of dots or boxes, such as boxes:5x5, or cube, not {quoted(game)}"
        )
    return _REFEREES[name](game)
