"""The solvers' front door. It checks the arguments, and loads Numba only when there is work for it."""

from gridclaim.core.errors import SetupError, quoted, require_whole
from gridclaim.core.flood import Flood, Solution
from gridclaim.engines.stop import Stop

DEFAULT_MEMORY_MB = 2048
_MAX_MEMORY_MB = 1 << 24


def solve(
    position: Flood,
    *,
    fast: bool = False,
    seconds: float | None = None,
    memory_mb: int = DEFAULT_MEMORY_MB,
    stop: Stop | None = None,
) -> Solution:
    """Find a shortest solution and prove it, or with `fast` only find a short one.

    When `seconds` pass, `stop` is set or a proof would need more than `memory_mb`, the result is the best
    found so far.
    """
    check_limits(seconds, memory_mb)
    if not isinstance(position, Flood):
        raise SetupError(f"only a Flood-It board can be solved, not {quoted(position)}")
    from gridclaim.engines.flood import solver

    return solver.solve(position, fast=fast, seconds=seconds, memory=memory_mb << 20, stop=stop or Stop())


def warm_up(game: str) -> None:
    """Compile a game's kernels, or load them from the cache."""
    if game == Flood.game:
        from gridclaim.engines.flood import solver

        solver.warm_up()


def check_limits(seconds: float | None, memory_mb: int) -> None:
    require_whole("the memory cap in MB", memory_mb, 1, _MAX_MEMORY_MB)
    if seconds is not None and not seconds >= 0:
        raise SetupError(f"the seconds must be 0 or more, not {quoted(seconds)}")
