"""What the environments share: masked observations, checked actions and seeds."""

import operator
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from gridclaim.core.errors import MalformedMoveError, SetupError, quoted

Observation = dict[str, NDArray[Any]]
Planes = NDArray[np.float32]

RENDER_MODES = ["ansi"]


def agent_names(players: int) -> list[str]:
    return [f"player_{seat}" for seat in range(players)]


def planes_space(shape: tuple[int, ...]) -> spaces.Space[Any]:
    return spaces.Box(0, 1, shape, np.float32)


def masked_space(shape: tuple[int, ...], actions: int) -> spaces.Dict:
    """The layout of PettingZoo's own board games, which trainers look for."""
    return spaces.Dict(observation=planes_space(shape), action_mask=spaces.Box(0, 1, (actions,), np.int8))


def action_number(action: Any, count: int) -> int:
    """A plain integer from one of NumPy's or PyTorch's."""
    try:
        number = operator.index(action)
    except TypeError:
        number = -1
    if not 0 <= number < count:
        raise MalformedMoveError(f"an action is a whole number from 0 to {count - 1}, not {quoted(action)}")
    return number


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise SetupError(f"render_mode must be ansi or None, not {quoted(mode)}")
    return mode


def board_seed(seed: int | None, generator: np.random.Generator) -> int:
    """A seed names the same board as it does in the game. Later episodes draw theirs from it."""
    return int(generator.integers(2**63)) if seed is None else operator.index(seed)
