"""Flood-It for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gridclaim.core.arguments import require_number
from gridclaim.core.errors import IllegalMoveError, SetupError, require_whole
from gridclaim.core.flood import STARTS, Flood, Start
from gridclaim.formats.codecs.flood import with_colors
from gridclaim.rl.common import (
    RENDER_MODES,
    Planes,
    action_number,
    asked_position,
    board_seed,
    checked_board,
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
        self.position = self._usual = Flood.random(rows, cols, colors, seed=0, start=start)
        rows, cols, colors = self.position.rows, self.position.cols, len(self.position.colors)
        self.render_mode = checked_render_mode(render_mode)
        self.observation_space = planes_space((rows, cols, colors + 1))
        self.action_space = spaces.Discrete(colors)
        self._shaping, self._moves = require_number("shaping", shaping), 0
        self._max_moves = require_whole(
            "max_moves", rows * cols if max_moves is None else max_moves, 1, _MOST_MOVES
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        seed, asked, usual = checked_seed(seed), asked_position(options), self._usual
        board = None if asked is None else _with_all_colors(checked_board(asked, usual), usual.colors)
        super().reset(seed=seed)
        self.position = board or Flood.random(
            usual.rows,
            usual.cols,
            len(usual.colors),
            seed=board_seed(seed, self.np_random),
            start=usual.start,
        )
        self._moves = 0
        return flood_planes(self.position), self._info()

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
        return flood_planes(self.position), self._shaping * share - 1, is_over, is_cut_short, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """The legal colours, under the name that MaskablePPO calls."""
        return flood_mask(self.position)

    def render(self) -> Any:
        return str(self.position) if self.render_mode else None

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks(), "moves": self._moves}


def flood_planes(board: Flood) -> Planes:
    planes = np.eye(len(board.colors) + 1, dtype=np.float32)[np.frombuffer(board.cells, np.uint8)]
    planes[list(board.zone), -1] = 1
    return planes.reshape(board.rows, board.cols, -1)


def flood_mask(board: Flood) -> NDArray[np.int8]:
    legal = board.legal_moves()
    return np.array([color in legal for color in board.colors], np.int8)


def _with_all_colors(board: Flood, colors: tuple[str, ...]) -> Flood:
    """A position's text lists only the colours that are left, but each action needs one."""
    if len(board.colors) > len(colors):
        raise SetupError(
            f"this environment has {len(colors)} colours, but the position has {len(board.colors)}"
        )
    if set(board.colors) <= set(colors):
        return with_colors(board, colors)
    spare = [color for color in colors if color not in board.colors]
    return with_colors(board, (*board.colors, *spare)[: len(colors)])
