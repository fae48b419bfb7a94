"""A sequential probability ratio test, which ends a match as soon as the games decide between two claims.

The two games of a pair share an opening, so the pair is the unit, with five possible scores. Each claim fixes only
the mean score, and gets the likeliest distribution that has that mean: the generalised test.
"""

import math
from dataclasses import dataclass, field
from typing import Self

from gridclaim.core.errors import SetupError, quoted

_PAIR_SCORES = (0, 0.25, 0.5, 0.75, 1)
_LARGEST_ELO = 1000
_HALVINGS = 48


@dataclass
class Sprt:
    """H0 is that A is `elo0` stronger than B, and H1 that it is `elo1` stronger.

    `alpha` is the chance to accept H1 when H0 holds, and `beta` the reverse. `pairs` counts them by A's score.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05
    pairs: list[int] = field(default_factory=lambda: [0] * len(_PAIR_SCORES))
    _first_of_pair: float | None = None

    @classmethod
    def parse(cls, text: str) -> Self:
        try:
            numbers = [float(part) for part in text.split(",")]
        except ValueError:
            numbers = []
        if len(numbers) not in (2, 4):
            raise SetupError(
                f"--sprt takes ELO0,ELO1 such as 0,20, or ELO0,ELO1,ALPHA,BETA, not {quoted(text)}"
            )
        elo0, elo1, alpha, beta, *_ = *numbers, cls.alpha, cls.beta
        if not -_LARGEST_ELO <= elo0 < elo1 <= _LARGEST_ELO:
            raise SetupError(
                f"--sprt needs ELO0 below ELO1, both from -{_LARGEST_ELO} to {_LARGEST_ELO}, not {quoted(text)}"
            )
        if not (0 < alpha < 0.5 and 0 < beta < 0.5):
            raise SetupError(f"--sprt needs ALPHA and BETA above 0 and below 0.5, not {quoted(text)}")
        return cls(elo0, elo1, alpha, beta)

    def add(self, score: float) -> None:
        """A's score in the next game."""
        if self._first_of_pair is None:
            self._first_of_pair = score
        else:
            self.pairs[_PAIR_SCORES.index((self._first_of_pair + score) / 2)] += 1
            self._first_of_pair = None

    @property
    def bounds(self) -> tuple[float, float]:
        """Wald's, for the log-likelihood ratio."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    @property
    def llr(self) -> float:
        return self._misfit(self.elo0) - self._misfit(self.elo1)

    @property
    def accepted(self) -> str | None:
        llr, (low, high) = self.llr, self.bounds
        return "H1" if llr >= high else "H0" if llr <= low else None

    def _misfit(self, elo: float) -> float:
        """The log-likelihood that is lost by giving the pairs the mean that this difference predicts.

        The likeliest such distribution divides each observed share by `1 + tilt * (score - mean)`, for the tilt
        that makes the loss greatest. The loss is concave in the tilt, so halving finds it.
        """
        mean = 1 / (1 + 10 ** (-elo / 400))
        seen = [(count, score - mean) for count, score in zip(self.pairs, _PAIR_SCORES, strict=True) if count]
        low, high = -1 / (1 - mean), 1 / mean  # Beyond these, some score would have a negative chance.
        for _ in range(_HALVINGS):
            tilt = (low + high) / 2
            if sum(count * gap / (1 + tilt * gap) for count, gap in seen) > 0:
                low = tilt
            else:
                high = tilt
        return sum(count * math.log1p(tilt * gap) for count, gap in seen)
