"""Which pixel each LED shows. A wiring lists, in the order of the chain, a pixel or DARK for each LED."""

from collections.abc import Callable, Sequence
from typing import Literal

from gridclaim.core.cube import Side

DARK = -1

Corner = Literal["bottom-left", "bottom-right", "top-left", "top-right"]


def panel(
    side: Side,
    size: int,
    *,
    corner: Corner = "bottom-left",
    columns: bool = False,
    serpentine: bool = True,
    skip: int = 0,
    skip_between: int = 0,
) -> list[int]:
    """One side, wired line by line. `skip` LEDs before it and `skip_between` at each bend stay dark."""
    leds = [DARK] * skip
    for line in range(size):
        leds += [DARK] * (skip_between if line else 0)
        for along in reversed(range(size)) if serpentine and line % 2 else range(size):
            x, y = (line, along) if columns else (along, line)
            x = size - 1 - x if corner.endswith("right") else x
            y = size - 1 - y if corner.startswith("top") else y
            leds.append(_pixel(side, x, y, size))
    return leds


def _pixel(side: Side, x: int, y: int, size: int) -> int:
    return (side * size + y) * size + x


def _two_strips(_: Sequence[Side], size: int) -> list[int]:
    """One strip snakes over left and front, the other over right and top. It always has all four sides."""
    width, last = 2 * size, 4 * size * size - 1

    def snake(row: int, column: int) -> int:
        return width * row + (width - 1 - column if row % 2 else column)

    leds = [DARK] * (last + 1)
    for y in range(size):
        for x in range(size):
            leds[snake(y, x)] = _pixel(Side.LEFT, x, y, size)
            leds[snake(y, size + x)] = _pixel(Side.FRONT, x, y, size)
            leds[last - snake(y, x)] = _pixel(Side.TOP, x, y, size)
            leds[last - snake(x, width - 1 - y)] = _pixel(Side.RIGHT, x, y, size)
    return leds


PRESETS: dict[str, Callable[[Sequence[Side], int], list[int]]] = {
    "two-strips": _two_strips,
    "serpentine": lambda sides, size: [led for side in sides for led in panel(side, size)],
    "rows": lambda sides, size: [led for side in sides for led in panel(side, size, serpentine=False)],
}
