"""No pixel flashes more than three times a second, however heads and effects happen to pile up on it."""

import numpy as np

from gridclaim.lights.colors import Rgb

# WCAG counts a flash as two opposite changes, each of a tenth of full luminance.
_CHANGE, _CHANGES_A_SECOND = 0.1, 6
_LINEAR = (np.arange(256) / 255) ** 2.2
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


class FlashGuard:
    """Only dimming is ever put off, and early enough that a head can always light its pixel."""

    def __init__(self, pixels: int) -> None:
        self.pixels = pixels
        self._shown: Rgb = np.zeros((pixels, 3), np.uint8)
        self._extreme = np.zeros(pixels)
        self._is_rising = np.zeros(pixels, bool)
        self._changed_at = np.full((pixels, _CHANGES_A_SECOND - 1), -np.inf)

    def calmed(self, pixels: Rgb, now: float) -> Rgb:
        luminance = _LINEAR[pixels] @ _LUMINANCE
        onward = np.where(self._is_rising, luminance - self._extreme, self._extreme - luminance)
        turns = onward <= -_CHANGE
        held = turns & self._is_rising & (now - self._changed_at[:, 0] <= 1)
        turns &= ~held
        self._extreme = np.where(turns | (onward > 0), luminance, self._extreme)
        self._is_rising ^= turns
        self._changed_at[turns, :-1] = self._changed_at[turns, 1:]
        self._changed_at[turns, -1] = now
        self._shown = np.where(held[:, None], self._shown, pixels)
        return self._shown
