"""The solvers' front door. It checks the arguments, and loads Numba only when there is work for it."""

from typing import overload

from gridclaim.core.arguments import require_number
from gridclaim.core.claim import CLAIM_GAMES, Claim
from gridclaim.core.errors import SetupError, quoted, require_whole
from gridclaim.core.flood import Flood, Solution
from gridclaim.core.state import wrong_state
from gridclaim.engines.analysis import Analysis
from gridclaim.engines.stop import Stop, checked_stop

DEFAULT_MEMORY_MB = 2048
_MAX_MEMORY_MB = 1 << 24


@overload
def solve(
    position: Flood,
    *,
    fast: bool = False,
    seconds: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    stop: Stop | None = None,
) -> Solution: ...


@overload
def solve(
    position: Claim,
    *,
    all_moves: bool = False,
    book: bool = True,
    seconds: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    stop: Stop | None = None,
) -> Analysis: ...


def solve(
    position: Flood | Claim,
    *,
    fast: bool = False,
    all_moves: bool = False,
    book: bool = True,
    seconds: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    stop: Stop | None = None,
) -> Solution | Analysis:
    """Flood-It: find a shortest solution and prove it, or with `fast` only find a short one.

    Dots and Boxes: find the value and a best move, and with `all_moves` the value of every move. Without
    `book`, stored openings are not consulted.

    When `seconds` pass, `stop` is set or a proof would need more than `memory_mb`, the result is the best
    found so far.
    """
    seconds, memory_mb = check_limits(seconds, memory_mb)
    memory, stop = memory_mb << 20, checked_stop(stop)
    if isinstance(position, Flood):
        if all_moves or not book:
            raise SetupError("all_moves and book are for Dots and Boxes, not for Flood-It")
        from gridclaim.engines.flood import solver as flood

        return flood.solve(position, fast=fast, seconds=seconds, memory=memory, stop=stop)
    if not isinstance(position, Claim):
        raise wrong_state("only Flood-It, Dots and Boxes can be solved", position)
    if fast:
        raise SetupError("fast is for Flood-It; give seconds for a quick answer in Dots and Boxes")
    if position.players != 2:
        raise SetupError(f"only a game of two players has a value, and this one has {position.players}")
    from gridclaim.engines.claim import solver as claim

    return claim.solve(position, all_moves=all_moves, book=book, seconds=seconds, memory=memory, stop=stop)


def warm_up(game: str) -> None:
    """Compile a game's kernels, or load them from the cache."""
    if game == Flood.game:
        from gridclaim.engines.flood import solver as flood

        flood.warm_up()
    elif game in CLAIM_GAMES:
        from gridclaim.engines.claim import solver as claim

        claim.warm_up(game)


def check_limits(seconds: float | None, memory_mb: int) -> tuple[float | None, int]:
    return check_seconds(seconds), require_whole("the memory cap in MB", memory_mb, 1, _MAX_MEMORY_MB)


def check_seconds(seconds: float | None) -> float | None:
    if seconds is None:
        return None
    if not (number := require_number("the seconds", seconds)) >= 0:
        raise SetupError(f"the seconds must be 0 or more, not {quoted(seconds)}")
    return number
