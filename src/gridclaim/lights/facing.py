"""Which way the cube should face. An angle is in degrees: -90 shows the left side, 0 the front, 90 the right."""

import math
from collections import Counter

from gridclaim.core.cube import Cube, Side

_SIDE_ANGLES = {Side.LEFT: -90, Side.FRONT: 0, Side.RIGHT: 90}
_ANGLES_TRIED = 37
# A side that is within 60 degrees of the players can be read.
_READABLE = 0.5
# Turning is distracting, so a quarter turn must be worth this much interest.
_QUARTER_TURN_COST = 0.12


def best_angle(cube: Cube, lowest: float, highest: float, present: float) -> float:
    """Heads come first: the worse placed one is made as readable as it can be. The top is always in view."""
    area = cube.setup.size**2
    heads = [Side(runner.pixel // area) for runner in cube.runners if runner.pixel is not None]
    land = [Counter(pixel // area for pixel in runner.land) for runner in cube.runners]
    interest = {
        side: _interest(land[0][side] / area, land[1][side] / area)
        for side in cube.setup.surface.sides
        if side in _SIDE_ANGLES
    }

    def worth(angle: float) -> tuple[float, float]:
        view = {side: math.cos(math.radians(angle - facing)) for side, facing in _SIDE_ANGLES.items()}
        worst_head = min([_READABLE, *(view[side] for side in heads if side in view)])
        seen = sum(amount * max(0, view[side]) for side, amount in interest.items())
        return round(worst_head, 6), seen - _QUARTER_TURN_COST * abs(angle - present) / 90

    steps = _ANGLES_TRIED - 1
    return max((lowest + (highest - lowest) * step / steps for step in range(_ANGLES_TRIED)), key=worth)


def _interest(first_share: float, second_share: float) -> float:
    """Nothing for a side that one player holds, more for an empty one, most for one that both hold."""
    return 1 - max(first_share, second_share) + 3 * min(first_share, second_share)
