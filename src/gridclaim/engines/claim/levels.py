"""Levels 4 to 8."""

from gridclaim.core.claim import Claim
from gridclaim.core.rng import Rng
from gridclaim.engines.claim import solver
from gridclaim.engines.stop import Stop


def choose(position: Claim, level: int, seconds: float, rng: Rng, stop: Stop) -> int:
    share = seconds / 2 ** (8 - level)
    analysis = solver.solve(position, all_moves=True, book=True, seconds=share, memory=1 << 28, stop=stop)
    return rng.choice([site for site, value in (analysis.values or {}).items() if value == analysis.value])
