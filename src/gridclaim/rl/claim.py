"""Dots and Boxes for PettingZoo's turn-based API."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from gridclaim.core.claim import MAX_POINTS, Boxes, Claim, Dots
from gridclaim.core.errors import IllegalMoveError, quoted
from gridclaim.rl.common import (
    RENDER_MODES,
    Observation,
    action_number,
    agent_names,
    board_seed,
    checked_agent,
    checked_render_mode,
    checked_seed,
    masked_space,
)

# After these comes a plane of captured squares for each player, the observer first.
_FREE, _TAKEN, _WORTH, _PROGRESS, _CAPTURED = range(5)


class _ClaimEnv(AECEnv):  # type: ignore[misc]
    """A capture earns its points, and the other players share an equal loss."""

    _game: ClassVar[type[Dots] | type[Boxes]]

    def __init__(
        self,
        rows: int = 5,
        cols: int = 5,
        *,
        players: int = 2,
        points: bool | Sequence[int] | None = False,
        render_mode: str | None = None,
    ) -> None:
        super().__init__()
        is_flag = isinstance(points, bool | np.bool_)
        fixed: Any = None if is_flag else points
        self._empty = self._game(rows, cols, players=players, points=fixed)
        rows, cols, players = self._empty.rows, self._empty.cols, self._empty.players
        self._deals_points, self._generator = is_flag and bool(points), np.random.default_rng()
        self.position: Claim = self._empty
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {
            "name": f"{self._game.game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = agent_names(players)
        grid = self._empty.grid
        self._shape = (2 * rows + 1, 2 * cols + 1, _CAPTURED + players)
        # On a lattice of twice the size, a dot, an edge and a square each have a place of their own.
        places = np.array([np.add(dots[0], dots[-1]) for dots in grid.sites])
        self._site_places = places[:, 0], places[:, 1]
        self._region_sites = np.array(grid.regions).reshape(rows, cols, -1)
        self._observation_spaces = {
            agent: masked_space(self._shape, len(grid.sites)) for agent in self.possible_agents
        }
        self._action_spaces = {agent: spaces.Discrete(len(grid.sites)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[checked_agent(agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[checked_agent(agent, self.possible_agents)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if (seed := checked_seed(seed)) is not None:
            self._generator = np.random.default_rng(seed)
        self.position = self._empty
        if self._deals_points:
            self.position = self._empty.with_random_points(seed=board_seed(seed, self._generator))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self._publish()

    def step(self, action: Any) -> None:
        if not getattr(self, "agents", None):
            raise IllegalMoveError("no game is under way; call reset()")
        mover = self.agent_selection
        if self.terminations[mover] or self.truncations[mover]:
            if action is not None:
                raise IllegalMoveError(f"the game is over, so the only action is None, not {quoted(action)}")
            self._was_dead_step(action)
            return
        before = self.position
        self.position = before.play(action_number(action, len(before.grid.sites)))
        gain = sum(self.position.scores) - sum(before.scores)
        self.rewards = dict.fromkeys(self.agents, -gain / (before.players - 1)) | {mover: float(gain)}
        self._cumulative_rewards[mover] = 0.0
        self._accumulate_rewards()
        self._publish()

    def observe(self, agent: str) -> Observation:
        board, seat = self.position, self.possible_agents.index(checked_agent(agent, self.possible_agents))
        taken = _flags(board.taken, len(board.grid.sites))
        planes = np.zeros(self._shape, np.float32)
        planes[*self._site_places, _FREE] = 1 - taken
        planes[*self._site_places, _TAKEN] = taken
        squares = planes[1::2, 1::2]
        worth = np.reshape(board.points, (board.rows, board.cols)) / MAX_POINTS if board.points else 1
        progress = taken[self._region_sites].mean(axis=2)
        squares[..., _WORTH] = worth * (progress < 1)
        squares[..., _PROGRESS] = progress
        for plane, regions in enumerate(board.captured[seat:] + board.captured[:seat], _CAPTURED):
            squares[..., plane] = worth * _flags(regions, board.rows * board.cols).reshape(board.rows, -1)
        return {"observation": planes, "action_mask": (1 - taken) * np.int8(seat == board.turn)}

    def render(self) -> str | None:
        """Taken sites as `o`, `-` and `|`, and captured squares as their owner's number."""
        if not self.render_mode:
            return None
        board = self.position
        marks = np.full(self._shape[:2], " ")
        marks[::2, ::2] = "."
        for site, (row, col) in enumerate(zip(*self._site_places, strict=True)):
            if board.is_taken(site):
                marks[row, col] = "|" if row % 2 else "-" if col % 2 else "o"
        owners = map(board.region_owner, range(board.rows * board.cols))
        marks[1::2, 1::2].flat[:] = [" " if owner is None else str(owner) for owner in owners]
        return "\n".join("".join(row).rstrip() for row in marks)

    def close(self) -> None:
        """There is nothing to release, but PettingZoo wants this wherever there is a `render`."""

    def _publish(self) -> None:
        self.agent_selection = self.possible_agents[self.position.turn]
        self.terminations = dict.fromkeys(self.agents, self.position.is_over)
        self.infos = {
            agent: {"score": score} for agent, score in zip(self.agents, self.position.scores, strict=True)
        }


class DotsEnv(_ClaimEnv):
    """An action is a dot's number."""

    _game = Dots


class BoxesEnv(_ClaimEnv):
    """An action is an edge's number, as in OpenSpiel."""

    _game = Boxes


def _flags(mask: int, count: int) -> NDArray[np.int8]:
    packed = np.frombuffer(mask.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.int8)
