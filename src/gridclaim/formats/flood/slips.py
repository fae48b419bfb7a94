"""Knows a mistyped board from a title. A title is passed over in silence, so any doubt counts against it."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from string import ascii_lowercase

from gridclaim.core.flood import MAX_LABEL_LENGTH, Flood
from gridclaim.formats.flood.rows import COLOR_WORDS, Row
from gridclaim.formats.mistyped import is_mistyped_position, is_size, repeats
from gridclaim.formats.syntax.text import CAPITALISED, DATE, TOKEN, TWO_LETTERS, is_decoration, is_error_value

_LOOKALIKES = str.maketrans("oil", "011")
_FEW_LETTERS = 8


def is_damaged_line(text: str, below: Flood | None) -> bool:
    """For a line above a batch, which starts with `below` if it starts with Flood-It."""
    if is_decoration(text) or (below and is_size(text)):
        return False
    if is_error_value(text) or is_mistyped_position(text):
        return True
    colors = below.colors if below else ()
    tokens = TOKEN.findall(DATE.sub("", text))
    words = sum(len(token) for token in tokens if _is_word(token, colors))
    return not words or sum(map(len, tokens)) - words > max(words, MAX_LABEL_LENGTH)


def is_damaged_row(row: Row, colors: set[str], width: int) -> bool:
    """For a line above a grid: whether it has about a row of the grid's colours, however they are parted."""
    text, known = DATE.sub("", row.text).casefold(), {color.casefold() for color in colors}
    if all(map(str.isdigit, known)):
        text = TOKEN.sub(_as_digits, text)
    names = [color for color in known if len(color) > 2]
    tokens = [(get_close_matches(token, names, 1, 0.65) or [token])[0] for token in TOKEN.findall(text)]
    color = re.compile("|".join(map(re.escape, sorted(known, key=len, reverse=True))))
    runs = [token for token in tokens if not color.sub("", token)]
    cells, others = sum(len(color.findall(run)) for run in runs), len(tokens) - len(runs)
    # With many letters as colours, they spell words by chance.
    if len(known.intersection(ascii_lowercase)) > _FEW_LETTERS:
        return not others and not CAPITALISED.match(row.text) and abs(cells - width) <= 1
    if others:  # One word may be a label, as in "top: 1 2 3".
        return others == 1 and 2 < width <= cells <= width + 1
    return cells > 1 and 2 * cells >= width


def _as_digits(token: re.Match[str]) -> str:
    digits = token[0].translate(_LOOKALIKES)
    return digits if digits.isdigit() else token[0]


def _is_word(token: str, colors: Collection[str]) -> bool:
    is_cells = token in colors or all(char in colors or char.isdigit() for char in token)
    is_long_run = len(token) > _FEW_LETTERS and repeats(token)
    return bool(TWO_LETTERS.search(token)) and not (is_cells or is_long_run or token.lower() in COLOR_WORDS)
