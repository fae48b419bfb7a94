"""A frame as the bytes of the LED chain: in wiring order, with gamma, brightness and a current limit."""

from collections.abc import Sequence

import numpy as np

from gridclaim.lights.colors import Rgb
from gridclaim.lights.renderer import Frame

WHITE_MILLIAMPS, DARK_MILLIAMPS = 55, 1
_MILLIAMPS_A_STEP = (WHITE_MILLIAMPS - DARK_MILLIAMPS) / (3 * 255)
_DARK_ROW = np.zeros((1, 3), np.uint8)


class LedChain:
    """`wiring` numbers the frame's pixels and then its strip. DARK, being -1, finds a dark row at the end."""

    def __init__(self, wiring: Sequence[int], gamma: float, max_milliamps: float) -> None:
        self._wiring = np.array(wiring)
        self._linear = 255 * (np.arange(256) / 255) ** gamma
        self._steps_allowed = max(0, max_milliamps - DARK_MILLIAMPS * len(wiring)) / _MILLIAMPS_A_STEP

    def encode(self, frame: Frame, brightness: float) -> bytes:
        shown: Rgb = np.concatenate([frame.pixels, frame.strip, _DARK_ROW])[self._wiring]
        levels = np.rint(self._linear * brightness)[shown]
        if (steps := levels.sum()) > self._steps_allowed:
            levels *= self._steps_allowed / steps  # Rounded down below, so the limit holds.
        return levels.astype(np.uint8).tobytes()
