"""The margins that a game can really end in, to which every estimate is rounded."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Self


class Margins:
    """One player's share of some squares' points, less the other's. `counts` has the squares of each worth."""

    def __init__(self, counts: Mapping[int, int]) -> None:
        self._counts = Counter(counts)
        self._total = sum(worth * count for worth, count in counts.items())
        self._shares = 1  # A bit for each number of points that some of the squares add up to.
        for worth, count in counts.items():
            while count:
                # Lots of a half, a quarter and so on make up any number of these squares.
                lot = (count + 1) // 2
                self._shares |= self._shares << worth * lot
                count -= lot

    def without(self, worths: Iterable[int]) -> Self:
        return type(self)(self._counts - Counter(worths))

    def nearest(self, estimate: float) -> int:
        """Of two that are equally near, the one that claims less."""
        share = min(max((self._total + estimate) / 2, 0), self._total)
        lower, higher = self._shares & (2 << math.floor(share)) - 1, self._shares >> math.ceil(share)
        below, above = lower.bit_length() - 1, math.ceil(share) + (higher & -higher).bit_length() - 1
        margins = (2 * each - self._total for each in (above, below))
        return min(margins, key=lambda margin: (abs(margin - estimate), abs(margin)))
