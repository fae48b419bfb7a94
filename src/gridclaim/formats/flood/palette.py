"""The colours and symbols of a Flood-It board, the same in the browser and the terminal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

from gridclaim.core.flood import LABELS

_LEAST_DISTANCE = 0.11
"""In Oklab, where black to white is 1. The first ten fills are a little further apart than this."""

_Triple = tuple[float, ...]
_Matrix = tuple[_Triple, ...]

# Normal vision, then protanopia, deuteranopia and tritanopia after Machado, Oliveira and Fernandes (2009).
_VISIONS: tuple[_Matrix, ...] = (
    ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.011820, 0.042940, 0.968881)),
    ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.303900)),
)
_TO_CONES = ((0.41222, 0.53633, 0.05145), (0.21190, 0.68070, 0.10740), (0.08830, 0.28172, 0.62998))
_TO_OKLAB = ((0.21045, 0.79362, -0.00407), (1.97800, -2.42859, 0.45059), (0.02590, 0.78277, -0.80868))

# The first ten stay apart under each kind of colour blindness, and the first six widely so; a test measures
# that. No more can, which is why boards with more show their symbols.
_NAMED = {
    "red": "#d03d1c",
    "yellow": "#ffcd43",
    "green": "#3eb999",
    "blue": "#315bd4",
    "sky": "#a8e0f2",
    "purple": "#642a6e",
    "orange": "#ed893d",
    "lilac": "#c08af0",
    "forest": "#18461f",
    "cream": "#f0fdd1",
}
_FURTHER = """
    #72720c #30e830 #ce16a0 #0c0c72 #508395 #8c30e8 #72260c #11a011 #ae698c #d2acb5 #5ea5ed #b1b133 #8cf2a5
    #0c5972 #1616ce #a01159 #ed5ea5 #e830e8 #b17233 #f7baf7 #7474d6 #2c3652 #835095 #955050 #839550
"""
_FILLS = (*_NAMED.values(), *_FURTHER.split())
_WORDS = _NAMED | {
    "cyan": _NAMED["sky"],
    "violet": _NAMED["lilac"],
    "white": "#f4f4f0",
    "black": "#202028",
    "grey": "#8a8f99",
    "gray": "#8a8f99",
    "pink": "#ed5ea5",
    "magenta": "#ce16a0",
    "brown": "#72260c",
}


@dataclass(frozen=True)
class Swatch:
    """`label` is the move, `symbol` the one character that shows and plays it, and `ink` what reads on `fill`."""

    label: str
    symbol: str
    name: str
    fill: str
    ink: str


def swatches(labels: Sequence[str]) -> list[Swatch]:
    """A file that calls a colour red gets red."""
    fills = [_WORDS.get(label.casefold(), "") for label in labels]
    names = list(labels)
    if "" in fills or len(set(fills)) < len(fills):
        places, words = _places(labels), dict(enumerate(_NAMED))
        fills = [_FILLS[place] for place in places]
        names = [
            f"{label}, {words[place]}" if place in words else label
            for label, place in zip(labels, places, strict=True)
        ]
    symbols = labels if all(len(label) == 1 and label.isascii() for label in labels) else LABELS
    return [Swatch(*parts, _ink(parts[-1])) for parts in zip(labels, symbols, names, fills, strict=False)]


@lru_cache(maxsize=64)
def needs_symbols(labels: tuple[str, ...]) -> bool:
    """Whether two of these colours look too much alike, with normal vision or any colour blindness."""
    fills = [swatch.fill for swatch in swatches(labels)]
    return any(
        math.dist(*pair) < _LEAST_DISTANCE
        for vision in _VISIONS
        for pair in combinations([_as_seen(fill, vision) for fill in fills], 2)
    )


def _places(labels: Sequence[str]) -> Sequence[int]:
    """Our own labels keep their fills when some are missing, as in a link to a board that lacks a colour.

    Letters with no digit among them are someone else's, such as `r g b y`, and get the first and clearest fills.
    """
    are_ours = set(labels) <= set(LABELS) and any(label.isdigit() for label in labels)
    return [LABELS.index(label) for label in labels] if are_ours else range(len(labels))


def _as_seen(fill: str, vision: _Matrix) -> _Triple:
    """A colour's place in Oklab, where equal distances look about equally different."""
    levels = (channel / 255 for channel in bytes.fromhex(fill[1:]))
    light = tuple(level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)
    seen = tuple(min(max(level, 0), 1) for level in _times(vision, light))
    return _times(_TO_OKLAB, tuple(map(math.cbrt, _times(_TO_CONES, seen))))


def _times(matrix: _Matrix, vector: _Triple) -> _Triple:
    return tuple(sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix)


def _ink(fill: str) -> str:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(fill[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"
