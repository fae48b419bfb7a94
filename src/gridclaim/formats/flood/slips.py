"""Knows a mistyped board from a title. A title is passed over in silence, so any doubt counts against it."""

import re
import unicodedata
from collections.abc import Collection
from difflib import get_close_matches
from string import ascii_lowercase

from gridclaim.core.claim import CLAIM_GAMES
from gridclaim.core.flood import MAX_LABEL_LENGTH, Flood
from gridclaim.formats.flood.rows import COLOR_WORDS, Row
from gridclaim.formats.syntax.text import CAPITALISED, DATE, KB, TWO_LETTERS, is_decoration, is_error_value

_TOKEN = re.compile(r"[^\W_]+")
# The Cyrillic letter that looks like an x is on many keyboards.
_SIZE = r"(?<!\d)(\d{1,3})\s*(?:[x×*\u0445]|by)\s*(\d{1,3})"
_SIZE_AND_CELLS = re.compile(rf"{_SIZE}(?:[cm]\d*)*([\W_]+)([^\W_]+)")
_NAME_AND_SIZE = re.compile(rf"([a-z]{{3,}})(?::(?=\d)|[\W_]*{_SIZE})")
# A size, or cells and a limit, right after a colon.
_TELLING_PART = re.compile(rf":({_SIZE}|\d{{4,}},\d)")
_LOOKALIKES = str.maketrans("oil", "011")
_SHORTEST_CELLS = 4
_FEW_LETTERS = 8


def is_size(text: str) -> bool:
    return bool(re.fullmatch(_SIZE, text.lower()))


def is_mistyped_position(text: str) -> bool:
    """Such as `boxs 3x3` or `3x2;012210,4`, but not `Dots and Boxes 5x5` or `14x14 boards`."""
    # Positions are written in lower case, and titles seldom are.
    is_lower_case = text.startswith(tuple(CLAIM_GAMES))
    text = unicodedata.normalize("NFKC", text[:KB]).lower()
    if _TELLING_PART.search(text):
        return True
    for rows, cols, gap, cells in _SIZE_AND_CELLS.findall(text):
        fits = len(cells) >= _SHORTEST_CELLS and abs(len(cells) - int(rows) * int(cols)) <= 2
        if gap == ":" or (fits and (not cells.isalpha() or _repeats(cells))):
            return True
    for found in _NAME_AND_SIZE.finditer(text):
        game, rest = get_close_matches(found[1], (Flood.game, *CLAIM_GAMES), 1, 0.75), text[found.end() :]
        # Flood-It needs cells, so its name and a size hold no board.
        is_whole = not TWO_LETTERS.search(rest) and (game != [Flood.game] or bool(_TOKEN.search(rest)))
        is_first = not TWO_LETTERS.search(text[: found.start()])
        if game and (found[0].endswith(":") or (is_first and (is_whole or is_lower_case))):
            return True
    return False


def is_damaged_line(text: str, below: Flood | None) -> bool:
    """For a line above a batch, which starts with `below` if it starts with Flood-It."""
    if is_decoration(text) or (below and is_size(text)):
        return False
    if is_error_value(text) or is_mistyped_position(text):
        return True
    colors = below.colors if below else ()
    tokens = _TOKEN.findall(DATE.sub("", text))
    words = sum(len(token) for token in tokens if _is_word(token, colors))
    return not words or sum(map(len, tokens)) - words > max(words, MAX_LABEL_LENGTH)


def is_damaged_row(row: Row, colors: set[str], width: int) -> bool:
    """For a line above a grid: whether it has about a row of the grid's colours, however they are parted."""
    text, known = DATE.sub("", row.text).casefold(), {color.casefold() for color in colors}
    if all(map(str.isdigit, known)):
        text = _TOKEN.sub(_as_digits, text)
    names = [color for color in known if len(color) > 2]
    tokens = [(get_close_matches(token, names, 1, 0.65) or [token])[0] for token in _TOKEN.findall(text)]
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
    is_long_run = len(token) > 2 * _SHORTEST_CELLS and _repeats(token)
    return bool(TWO_LETTERS.search(token)) and not (is_cells or is_long_run or token.lower() in COLOR_WORDS)


def _repeats(token: str) -> bool:
    """Boards use few characters many times, which words hardly do."""
    return len(token) >= 2 * len(set(token))
