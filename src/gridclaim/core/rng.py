"""A random generator whose sequence is the same on every platform and in every release."""

from collections.abc import Sequence
from typing import SupportsIndex, TypeVar

from gridclaim.core.errors import require_whole

MAX_SEED = 2**64 - 1

T = TypeVar("T")


class Rng:
    """SplitMix64. Daily boards and seeds depend on its exact output, so it must never change."""

    def __init__(self, seed: SupportsIndex) -> None:
        self._state = require_whole("the seed", seed, 0, MAX_SEED)

    def next(self) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) & MAX_SEED
        mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9 & MAX_SEED
        mixed = (mixed ^ mixed >> 27) * 0x94D049BB133111EB & MAX_SEED
        return mixed ^ mixed >> 31

    def below(self, bound: int) -> int:
        # The bias is at most bound / 2**64, which no board can show.
        return self.next() * bound >> 64

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
