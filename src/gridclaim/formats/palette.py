"""Colours for pictures, and the words that people write for them."""

from collections.abc import Sequence
from colorsys import hls_to_rgb

COLOR_WORDS = {
    "red": "#d9443c",
    "yellow": "#f5cf47",
    "blue": "#2b6fd0",
    "green": "#1f9e77",
    "pink": "#f0a3c8",
    "purple": "#5b3a94",
    "orange": "#ee8a2b",
    "cyan": "#7fd4ee",
    "brown": "#7a4a2b",
    "grey": "#9aa1ab",
    "gray": "#9aa1ab",
    "slate": "#56657a",
    "black": "#22252b",
    "white": "#ffffff",
    "violet": "#9467d6",
    "magenta": "#c93a9e",
    "teal": "#14787f",
    "lime": "#a5d63f",
}
_DISTINCT = list(dict.fromkeys(COLOR_WORDS.values()))[:10]
_GOLDEN_TURN = 0.381966


def fills(labels: Sequence[str]) -> list[str]:
    """A fill for each of a board's colours: the one that it names, if they all name one."""
    named = [COLOR_WORDS.get(label.lower(), "") for label in labels]
    if all(named) and len(set(named)) == len(named):
        return named
    return [_DISTINCT[index] if index < len(_DISTINCT) else _spread(index) for index in range(len(labels))]


def is_light(fill: str) -> bool:
    red, green, blue = bytes.fromhex(fill[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue > 140


def _spread(index: int) -> str:
    channels = hls_to_rgb(index * _GOLDEN_TURN % 1, (0.32, 0.55, 0.78)[index % 3], 0.55)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
