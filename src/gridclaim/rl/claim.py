"""Dots and Boxes for PettingZoo's turn-based API."""

from collections.abc import Sequence
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from gridclaim.core.claim import Boxes, Dots
from gridclaim.core.errors import IllegalMoveError, quoted
from gridclaim.rl.claim_planes import claim_observation, planes_shape
from gridclaim.rl.claim_starts import Dealer
from gridclaim.rl.common import (
    RENDER_MODES,
    Observation,
    action_number,
    agent_names,
    asked_position,
    checked_agent,
    checked_render_mode,
    checked_seed,
    masked_space,
)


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
        self._dealer = Dealer(self._game, rows, cols, players, points)
        self._generator = np.random.default_rng()
        self.position = empty = self._dealer.empty
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {
            "name": f"{self._game.game}_v0",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.possible_agents = agent_names(empty.players)
        sites = len(empty.grid.sites)
        self._observation_spaces = {
            agent: masked_space(planes_shape(empty), sites) for agent in self.possible_agents
        }
        self._action_spaces = {agent: spaces.Discrete(sites) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[checked_agent(agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[checked_agent(agent, self.possible_agents)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        seed, asked = checked_seed(seed), asked_position(options)
        start = None if asked is None else self._dealer.checked(asked)
        if seed is not None:
            self._generator = np.random.default_rng(seed)
        self.position = start or self._dealer.deal(seed, self._generator)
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
        seat = self.possible_agents.index(checked_agent(agent, self.possible_agents))
        return claim_observation(self.position, seat)

    def render(self) -> str | None:
        """Taken sites as `o`, `-` and `|`, and captured squares as their owner's number."""
        if not self.render_mode:
            return None
        board = self.position
        marks = np.full(planes_shape(board)[:2], " ")
        marks[::2, ::2] = "."
        for site, (row, col) in enumerate(board.grid.site_spots):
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
