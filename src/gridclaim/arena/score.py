"""What a match says about two players' strength."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

Z_95 = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Tally:
    """Player A's results."""

    wins: int
    draws: int
    losses: int

    @classmethod
    def of(cls, scores: Sequence[float]) -> Self:
        return cls(scores.count(1), scores.count(0.5), scores.count(0))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval. It holds up at 0% and 100%, and draws and pairing only make it cautious."""
        pull = Z_95**2 / self.games
        centre = (self.score + pull / 2) / (1 + pull)
        reach = math.sqrt(pull * self.score * (1 - self.score) + pull**2 / 4) / (1 + pull)
        return (centre - reach if self.score > 0 else 0.0), (centre + reach if self.score < 1 else 1.0)


def elo(score: float) -> float:
    """The difference in rating that predicts this score."""
    if score in (0, 1):
        return math.copysign(math.inf, score - 0.5)
    return 400 * math.log10(score / (1 - score))
