"""What the engine knows about each game beyond its rules. The sweep and the play-outs need none of it."""

from collections.abc import Callable
from dataclasses import dataclass

from gridclaim.core.claim import Boxes, Claim, Dots
from gridclaim.core.errors import SetupError, quoted
from gridclaim.engines.claim.spaces import Space, boxes_space, dots_space
from gridclaim.engines.claim.working import WorkingPosition


@dataclass(frozen=True)
class Theory:
    """`space_of` sets up alpha-beta on a settled position, unless that is too large for it."""

    board: type[Claim]
    space_of: Callable[[WorkingPosition], Space | None]
    proves_with_equal_points: bool
    is_used_below_level_8: bool


_THEORIES = {
    # Alpha-beta would make levels 4 to 7 all much the same in Dots.
    Dots.game: Theory(Dots, dots_space, proves_with_equal_points=False, is_used_below_level_8=False),
    Boxes.game: Theory(Boxes, boxes_space, proves_with_equal_points=True, is_used_below_level_8=True),
}


def theory_of(game: str) -> Theory:
    if game not in _THEORIES:
        raise SetupError(f"the engine searches only {' and '.join(_THEORIES)}, not {quoted(game)}")
    return _THEORIES[game]


def is_search_exact(position: Claim) -> bool:
    return theory_of(position.game).proves_with_equal_points and len(set(position.points or (1,))) == 1
