"""One Elo rating for each player of a round robin: the Bradley-Terry model, fitted to all the games at once."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gridclaim.arena.score import Z_95

_ELO_PER_LOGIT = 400 / math.log(10)
_MOST_STEPS = 100
_CLOSE_ENOUGH = 1e-10


class EloRating(NamedTuple):
    """`elo` counts from the players' mean, and `margin` is half the width of its 95% interval."""

    elo: float
    margin: float


def ratings(players: int, results: Iterable[tuple[int, int, float]]) -> list[EloRating]:
    """A result is two players and the score of the first."""
    # One more draw between each two keeps the rating finite for a player who wins or loses every game.
    points = (1 - np.eye(players)) / 2
    for one, other, score in results:
        points[one, other] += score
        points[other, one] += 1 - score
    games, strengths = points + points.T, np.zeros(players)
    # Newton's method. Only differences matter, and the pseudo-inverse keeps the mean at 0.
    for _ in range(_MOST_STEPS):
        chances = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * chances * (1 - chances)
        covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, 1e-12, hermitian=True)
        step = covariance @ (points - games * chances).sum(axis=1)
        strengths += step
        if np.abs(step).max() < _CLOSE_ENOUGH:
            break
    margins = Z_95 * np.sqrt(covariance.diagonal())
    return [
        EloRating(float(strength * _ELO_PER_LOGIT), float(margin * _ELO_PER_LOGIT))
        for strength, margin in zip(strengths, margins, strict=True)
    ]
