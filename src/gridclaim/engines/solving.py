"""The solvers' front door. It checks the arguments, and loads Numba only when there is work for it."""

from typing import overload

from gridclaim.core.claim import CLAIM_GAMES, Claim
from gridclaim.core.errors import SetupError, quoted, require_whole
from gridclaim.core.flood import Flood, Solution
from gridclaim.engines.analysis import Analysis
from gridclaim.engines.stop import Stop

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
    check_limits(seconds, memory_mb)
    memory, stop = memory_mb << 20, stop or Stop()
    if isinstance(position, Flood):
        from gridclaim.engines.flood import solver as flood

        return flood.solve(position, fast=fast, seconds=seconds, memory=memory, stop=stop)
    if not isinstance(position, Claim):
        raise SetupError(f"only Flood-It, Dots and Boxes can be solved, not {quoted(position)}")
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


def check_limits(seconds: float | None, memory_mb: int) -> None:
    require_whole("the memory cap in MB", memory_mb, 1, _MAX_MEMORY_MB)
    check_seconds(seconds)


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not seconds >= 0:
        raise SetupError(f"the seconds must be 0 or more, not {quoted(seconds)}")
