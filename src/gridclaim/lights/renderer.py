"""The one renderer. LEDs, the browser and the terminal all show its frames."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from gridclaim.core.cube import Cube, Side
from gridclaim.lights import effects, lettering
from gridclaim.lights.colors import PLAYER_LIGHTS, WHITE, Floats, Rgb, blend, to_bytes
from gridclaim.lights.space import distances

STRIP_LEDS = 20
_LAND_GLOW, _HEAD_WHITENESS, _PAUSE_GLOW = 0.6, 0.72, 0.6


class Mark(IntEnum):
    """What a pixel stands for, for displays without colour. The second player's is one more."""

    NOTHING = 0
    LAND = 1
    TRAIL = 3
    HEAD = 5
    LIGHT = 7


@dataclass(frozen=True)
class Frame:
    """`pixels` and `marks` cover all four sides in the surface's order; a side out of play is dark."""

    pixels: Rgb
    strip: Rgb
    marks: NDArray[np.uint8]


def strip_shares(cube: Cube, leds: int) -> tuple[int, ...]:
    """The LEDs that each player lights: one for each full share of the pixels in play."""
    return tuple(score * leds // len(cube.setup.surface.pixels) for score in cube.scores)


class Renderer:
    """Draws one game. `observe` tells it of each tick; the other methods draw a frame for a time in seconds."""

    def __init__(self, cube: Cube, colors: Sequence[str], strip_leds: int = STRIP_LEDS) -> None:
        self._cube, self._size, self._strip_leds = cube, cube.setup.size, strip_leds
        self._colors = np.array([PLAYER_LIGHTS[color] for color in colors])
        count = len(Side) * self._size**2
        self._in_play = np.zeros((count, 1))
        self._in_play[list(cube.setup.surface.pixels)] = 1
        heads = self._colors + (WHITE - self._colors) * _HEAD_WHITENESS
        self._palette = np.vstack([np.zeros(3), self._colors * _LAND_GLOW, self._colors, heads])
        self._land = np.zeros(count, np.uint8)
        self._land_before = self._land.copy()
        self._reached_at = np.full(count, -np.inf)
        self._crashes: list[effects.Crash] = []
        self._mark(cube)

    def observe(self, cube: Cube, now: float) -> None:
        before, land_before = self._cube, self._land
        self._mark(cube)
        for player, (was, runner) in enumerate(zip(before.runners, cube.runners, strict=True)):
            if was.pixel is None:
                continue
            if runner.crashes > was.crashes:
                self._crashes.append(effects.Crash(now, distances(self._size, was.pixel), list(was.trail)))
            won = np.flatnonzero((self._land == Mark.LAND + player) & (self._land != land_before))
            if won.size:
                away = distances(self._size, was.pixel)[won]
                self._reached_at[won] = now + effects.SPREAD_SECONDS * away / max(away.max(), 1)
                self._land_before[won] = land_before[won]
                self._land_before[list(was.trail)] = Mark.TRAIL + player

    def idle(self, now: float) -> Frame:
        lights = effects.idle(self._size, self._colors, now)
        return self._frame(lights, self._strip((0, 0)), (lights.max(axis=1) > 0.7) * Mark.LIGHT)

    def countdown(self, digit: int, joined: Sequence[bool]) -> Frame:
        """A side with one home on it counts in that player's colour. The strip shows who has joined."""
        glyph = lettering.large(str(digit), self._size).reshape(-1)
        homes = [start.side for start in self._cube.setup.starts]
        inks = [self._colors[homes.index(side)] if homes.count(side) == 1 else WHITE * 0.8 for side in Side]
        lights = np.concatenate([glyph[:, None] * ink for ink in inks])
        strip = self._strip([self._strip_leds // 2 * present for present in joined])
        return self._frame(lights, strip, np.tile(glyph, len(Side)) * Mark.LIGHT)

    def play(self, now: float, *, paused: bool = False) -> Frame:
        return self._game_frame(self._game(now) * (_PAUSE_GLOW if paused else 1))

    def result(self, now: float, seconds_shown: float) -> Frame:
        lights, outcome = self._game(now), self._cube.outcome
        for player in outcome.leaders if outcome else ():
            away = distances(self._size, self._cube.setup.start_pixels[player])
            blend(lights, self._colors[player], effects.victory(away, seconds_shown))
        return self._game_frame(lights)

    def test_pattern(self, now: float) -> Frame:
        """All four sides, in play or not, since all may be wired. The strip runs from red to green."""
        lights = np.concatenate([lettering.side_label(side, self._size, now).reshape(-1, 3) for side in Side])
        strip = np.linspace((1, 0, 0), (0, 1, 0), self._strip_leds)
        return Frame(to_bytes(lights), to_bytes(strip), np.asarray(lights.any(axis=1) * Mark.LIGHT, np.uint8))

    def _mark(self, cube: Cube) -> None:
        self._cube, self._land = cube, np.zeros_like(self._land)
        for player, runner in enumerate(cube.runners):
            self._land[list(runner.land)] = Mark.LAND + player
        self._marks = self._land.copy()
        for player, runner in enumerate(cube.runners):
            self._marks[list(runner.trail)] = Mark.TRAIL + player
        for player, runner in enumerate(cube.runners):
            if runner.pixel is not None:
                self._marks[runner.pixel] = Mark.HEAD + player

    def _game(self, now: float) -> Floats:
        age = now - self._reached_at
        lights: Floats = self._palette[np.where(age < 0, self._land_before, self._land)]
        blend(lights, self._palette[self._land] / _LAND_GLOW * 0.85 + 0.15, effects.blink(age))
        self._crashes = [crash for crash in self._crashes if now - crash.at < effects.CRASH_SECONDS]
        for crash in self._crashes:
            crash.draw(lights, now)
        for player, runner in enumerate(self._cube.runners):
            if runner.pixel is None:  # Show where the player will be back.
                lights[self._cube.setup.start_pixels[player]] = self._colors[player]
        # No effect may hide what the players steer by.
        moving = self._marks >= Mark.TRAIL
        lights[moving] = self._palette[self._marks[moving]]
        return lights

    def _strip(self, lit: Sequence[int]) -> Floats:
        strip = np.zeros((self._strip_leds, 3))
        strip[: lit[0]], strip[self._strip_leds - lit[1] :] = self._colors
        return strip

    def _game_frame(self, lights: Floats) -> Frame:
        return self._frame(lights, self._strip(strip_shares(self._cube, self._strip_leds)), self._marks)

    def _frame(self, lights: Floats, strip: Floats, marks: NDArray[np.generic]) -> Frame:
        return Frame(to_bytes(lights * self._in_play), to_bytes(strip), marks.astype(np.uint8))
