"""Exact values by memoised search where that is small enough, and greedy play-outs elsewhere."""

from contextlib import suppress
from functools import cache

from gridclaim.core.claim import Claim
from gridclaim.engines.analysis import Analysis
from gridclaim.engines.stop import Stop
from gridclaim.engines.tactics import Sketch

_EXACT_SITES = 18


def warm_up(game: str) -> None:
    """Nothing needs compiling."""


def solve(
    position: Claim, *, all_moves: bool, book: bool, seconds: float | None, memory: int, stop: Stop
) -> Analysis:
    if position.is_over:
        return Analysis(0, True, None, {} if all_moves else None)
    with stop.or_after(seconds) as deadline:
        sketch = Sketch(position)
        values = dict.fromkeys(position.free_sites(), 0)
        for site in sketch.captures() or sketch.quiet_sites() or sketch.cheapest_sites():
            values[site] = 1
        exact = False
        if len(values) <= _EXACT_SITES:
            with suppress(TimeoutError):
                values, exact = _exact(sketch, position.taken, deadline), True
    best = max(values, key=values.__getitem__)
    return Analysis(values[best], exact, best, values if all_moves else None)


def _exact(sketch: Sketch, start: int, stop: Stop) -> dict[int, int]:
    def after(taken: int, site: int) -> int:
        gain = sketch.take(site)
        rest = value(taken | 1 << site)
        sketch.put_back([site])
        return gain + rest if gain else -rest

    @cache
    def value(taken: int) -> int:
        if stop.is_set():
            raise TimeoutError
        return max((after(taken, site) for site in list(sketch.free)), default=0)

    return {site: after(start, site) for site in sorted(sketch.free)}
