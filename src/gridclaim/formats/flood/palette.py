"""The colours and symbols of a Flood-It board, the same in the browser and the terminal."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridclaim.core.flood import LABELS

ALWAYS_SYMBOLS_ABOVE = 10

# The first ten stay apart under each kind of colour blindness, and the first six widely so; a test measures
# that. No more can, which is why larger boards always show their symbols.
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
        fills = list(_FILLS)
        names = [f"{label}, {name}" for label, name in zip(labels, _NAMED, strict=False)] + names[
            len(_NAMED) :
        ]
    symbols = labels if all(len(label) == 1 and label.isascii() for label in labels) else LABELS
    return [Swatch(*parts, _ink(parts[-1])) for parts in zip(labels, symbols, names, fills, strict=False)]


def _ink(fill: str) -> str:
    red, green, blue = ((channel / 255) ** 2.2 for channel in bytes.fromhex(fill[1:]))
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"
