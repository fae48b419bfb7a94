"""The cube for PettingZoo's parallel API: both players act on every tick."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from gridclaim.core.cube import Cube, CubeSetup, Direction
from gridclaim.core.cube.surface import NET
from gridclaim.core.errors import MalformedMoveError, quoted
from gridclaim.rl.common import (
    RENDER_MODES,
    Observation,
    Planes,
    action_number,
    agent_names,
    checked_agent,
    checked_render_mode,
    masked_space,
    planes_space,
)

_STEERS = (None, *Direction)

# A player's planes. The observer's come first, then the opponent's, then two that they share.
_LAND, _TRAIL, _HEAD, _AHEAD, _HOME, _AWAY, _EACH = range(7)
_IN_PLAY, _TIME_LEFT, _PLANES = range(2 * _EACH, 2 * _EACH + 3)

Infos = dict[str, dict[str, int]]


class CubeEnv(ParallelEnv):  # type: ignore[misc]
    """The reward is the change in a player's lead, in pixels."""

    def __init__(
        self,
        sides: int = CubeSetup.sides,
        *,
        size: int = CubeSetup.size,
        ticks: int = CubeSetup.ticks,
        away: int = CubeSetup.away,
        render_mode: str | None = None,
    ) -> None:
        self.position = Cube(CubeSetup(sides, size=size, ticks=ticks, away=away))
        self.render_mode = checked_render_mode(render_mode)
        self.metadata = {"name": "cube_v0", "render_modes": RENDER_MODES}
        self.possible_agents = agent_names(Cube.players)
        self.agents: list[str] = []
        surface = self.position.setup.surface
        size = surface.size
        side, x, y = np.array([surface.place(pixel) for pixel in surface.pixels]).T
        across, up = np.array([NET[each] for each in side]).T
        rows, cols = (up * size + y).max() - (up * size + y), (across - across.min()) * size + x
        self._shape = (int(rows.max()) + 1, int(cols.max()) + 1, _PLANES)
        self._places = np.zeros(max(surface.pixels) + 1, np.intp)
        self._places[list(surface.pixels)] = rows * self._shape[1] + cols
        self._lit = self._places[list(surface.pixels)]
        self.state_space = planes_space(self._shape)
        self._observation_spaces = {
            agent: masked_space(self._shape, len(_STEERS)) for agent in self.possible_agents
        }
        self._action_spaces = {agent: spaces.Discrete(len(_STEERS)) for agent in self.possible_agents}

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self._observation_spaces[checked_agent(agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self._action_spaces[checked_agent(agent, self.possible_agents)]

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """The game has no chance in it, so the seed changes nothing."""
        self.position, self.agents = Cube(self.position.setup), list(self.possible_agents)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """A player with no action, or with a masked one, keeps their heading."""
        players, lead = self.possible_agents, self._lead()
        if not isinstance(actions, Mapping):
            raise MalformedMoveError(f"the actions must be a dictionary by agent, not {quoted(actions)}")
        if strangers := actions.keys() - players:
            raise MalformedMoveError(f"the agents are {' and '.join(players)}, not {quoted(strangers.pop())}")
        self.position = self.position.tick([_steer(actions.get(agent, 0)) for agent in players])
        gain, is_over = self._lead() - lead, self.position.is_over
        self.agents = [] if is_over else self.agents
        rewards = dict(zip(players, (float(gain), float(-gain)), strict=True))
        # Time running out is the game's own end, which the players see coming, so it is no truncation.
        ended, cut_short = dict.fromkeys(players, is_over), dict.fromkeys(players, False)
        return self._observations(), rewards, ended, cut_short, self._infos()

    def state(self) -> Planes:
        """The whole game, as the first player sees it."""
        setup = self.position.setup
        planes = np.zeros((self._shape[0] * self._shape[1], _PLANES), np.float32)
        planes[self._lit, _IN_PLAY] = 1
        planes[self._lit, _TIME_LEFT] = 1 - self.position.turns / setup.ticks
        for seat, runner in enumerate(self.position.runners):
            own = planes[:, seat * _EACH :]
            for plane, pixels in ((_LAND, runner.land), (_TRAIL, runner.trail), (_HOME, setup.homes[seat])):
                own[self._places[list(pixels)], plane] = 1
            if runner.pixel is None:
                own[self._lit, _AWAY] = runner.ticks_away / setup.away
                continue
            own[self._places[runner.pixel], _HEAD] = 1
            if step := setup.surface.step(runner.pixel, runner.heading):
                own[self._places[step.pixel], _AHEAD] = 1
        return planes.reshape(self._shape)

    def render(self) -> str | None:
        """The unfolded cube: players as `A` and `B`, their land as `a` and `b`, their trails as `+` and `x`."""
        if not self.render_mode:
            return None
        planes = self.state()
        marks = np.where(planes[..., _IN_PLAY], ".", " ")
        for plane, pair in ((_LAND, "ab"), (_TRAIL, "+x"), (_HEAD, "AB")):
            for seat, mark in enumerate(pair):
                marks[planes[..., seat * _EACH + plane] > 0] = mark
        return "\n".join("".join(row).rstrip() for row in marks)

    def _lead(self) -> int:
        first, second = self.position.scores
        return first - second

    def _observations(self) -> dict[str, Observation]:
        planes = self.state()
        swapped = planes[..., [*range(_EACH, 2 * _EACH), *range(_EACH), _IN_PLAY, _TIME_LEFT]]
        return {
            agent: {
                "observation": view,
                "action_mask": np.array(
                    [steer is None or runner.accepts(steer) for steer in _STEERS], np.int8
                ),
            }
            for agent, view, runner in zip(
                self.possible_agents, (planes, swapped), self.position.runners, strict=True
            )
        }

    def _infos(self) -> Infos:
        return {
            agent: {"score": len(runner.land), "crashes": runner.crashes}
            for agent, runner in zip(self.possible_agents, self.position.runners, strict=True)
        }


def _steer(action: Any) -> Direction | None:
    """A Direction means itself, although its number is one less than its action's."""
    return action if isinstance(action, Direction) else _STEERS[action_number(action, len(_STEERS))]
