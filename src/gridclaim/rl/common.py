"""What the environments share: masked observations, checked actions and seeds."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gridclaim.core.cube import Direction, Side
from gridclaim.core.errors import MalformedMoveError, SetupError, as_whole, quoted, require_whole
from gridclaim.core.rng import MAX_SEED

Observation = dict[str, NDArray[Any]]
Planes = NDArray[np.float32]

RENDER_MODES = ["ansi"]


def agent_names(players: int) -> list[str]:
    return [f"player_{seat}" for seat in range(players)]


def checked_agent(agent: str, agents: Sequence[str]) -> str:
    if not isinstance(agent, str) or agent not in agents:
        raise SetupError(f"the agents are {', '.join(agents)}, not {quoted(agent)}")
    return agent


def planes_space(shape: tuple[int, ...]) -> spaces.Space[Any]:
    return spaces.Box(0, 1, shape, np.float32)


def masked_space(shape: tuple[int, ...], actions: int) -> spaces.Dict:
    """The layout of PettingZoo's own board games, which trainers look for."""
    return spaces.Dict(observation=planes_space(shape), action_mask=spaces.Box(0, 1, (actions,), np.int8))


def action_number(action: Any, count: int) -> int:
    """A plain integer from one of NumPy's or PyTorch's."""
    # These two are integers too, but count something else.
    number = None if isinstance(action, Side | Direction) else as_whole(action)
    if number is None or not 0 <= number < count:
        raise MalformedMoveError(f"an action is a whole number from 0 to {count - 1}, not {quoted(action)}")
    return number


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise SetupError(f"render_mode must be ansi or None, not {quoted(mode)}")
    return mode


def checked_seed(seed: int | None) -> int | None:
    return None if seed is None else require_whole("the seed", seed, 0, MAX_SEED)


def board_seed(seed: int | None, generator: np.random.Generator) -> int:
    """A seed names the same board as it does in the game. Later episodes draw theirs from it."""
    return int(generator.integers(2**63)) if seed is None else seed
