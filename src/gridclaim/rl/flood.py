"""Flood-It for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gridclaim.core.arguments import require_number
from gridclaim.core.errors import IllegalMoveError, require_whole
from gridclaim.core.flood import STARTS, Flood, Start
from gridclaim.rl.common import (
    RENDER_MODES,
    Planes,
    action_number,
    board_seed,
    checked_render_mode,
    checked_seed,
    planes_space,
)

_MOST_MOVES = 10**9


class FloodEnv(gymnasium.Env[Planes, np.int64]):
    """Each move costs 1, and earns `shaping` times the share of the board that it captures."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012 (Gymnasium's own attribute)

    def __init__(
        self,
        rows: int = 14,
        cols: int = 14,
        colors: int = 6,
        *,
        start: Start = STARTS[0],
        max_moves: int | None = None,
        shaping: float = 0.0,
        render_mode: str | None = None,
    ) -> None:
        self.position = Flood.random(rows, cols, colors, seed=0, start=start)
        rows, cols, colors = self.position.rows, self.position.cols, len(self.position.colors)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = planes_space((rows, cols, colors + 1))
        self.action_space = spaces.Discrete(colors)
        self._start, self._shaping, self._moves = self.position.start, require_number("shaping", shaping), 0
        self._max_moves = require_whole(
            "max_moves", rows * cols if max_moves is None else max_moves, 1, _MOST_MOVES
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        seed = checked_seed(seed)
        super().reset(seed=seed)
        old, seed = self.position, board_seed(seed, self.np_random)
        self.position = Flood.random(old.rows, old.cols, len(old.colors), seed=seed, start=self._start)
        self._moves = 0
        return self._observe(), self._info()

    def step(self, action: np.int64) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        """The zone's own colour wastes a move, since most trainers know nothing of masks."""
        before = self.position
        color = before.colors[action_number(action, len(before.colors))]
        if before.is_over:
            raise IllegalMoveError("the game is over")
        if color != before.color:
            self.position = before.play(color)
        self._moves += 1
        share = (len(self.position.zone) - len(before.zone)) / len(before.cells) if self._shaping else 0.0
        is_over = self.position.is_over
        is_cut_short = not is_over and self._moves >= self._max_moves
        return self._observe(), self._shaping * share - 1, is_over, is_cut_short, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """The legal colours, under the name that MaskablePPO calls."""
        legal = self.position.legal_moves()
        return np.array([color in legal for color in self.position.colors], np.int8)

    def render(self) -> Any:
        return str(self.position) if self.render_mode else None

    def _observe(self) -> Planes:
        board = self.position
        planes = np.eye(len(board.colors) + 1, dtype=np.float32)[np.frombuffer(board.cells, np.uint8)]
        planes[list(board.zone), -1] = 1
        return planes.reshape(board.rows, board.cols, -1)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "moves": self._moves}
