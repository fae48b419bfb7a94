"""Where an episode of Dots or Boxes starts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gridclaim.core.claim import Claim
from gridclaim.core.errors import SetupError
from gridclaim.rl.common import board_seed, checked_board


class Dealer:
    """`points` is True to deal them anew for each episode, or a list to fix them."""

    def __init__(
        self, game: type[Claim], rows: int, cols: int, players: int, points: bool | Sequence[int] | None
    ) -> None:
        is_flag = isinstance(points, bool | np.bool_)
        fixed: Any = None if is_flag else points
        self.empty = game(rows, cols, players=players, points=fixed)
        self.deals_points = is_flag and bool(points)

    def deal(self, seed: int | None, generator: np.random.Generator) -> Claim:
        if not self.deals_points:
            return self.empty
        return self.empty.with_random_points(seed=board_seed(seed, generator))

    def checked(self, position: object) -> Claim:
        board, players = checked_board(position, self.empty), self.empty.players
        if isinstance(position, str):  # Text does not say how many play.
            return replace(board, players=players, selected=(), captured=())
        if board.players != players:
            raise SetupError(f"this environment has {players} players, but the position has {board.players}")
        return board
