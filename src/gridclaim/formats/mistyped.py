"""Text that was meant as a position or a game ID, and is neither."""

import re
import unicodedata
from difflib import get_close_matches

from gridclaim.core.claim import CLAIM_GAMES
from gridclaim.core.flood import Flood
from gridclaim.formats.syntax.text import KB, TOKEN, TWO_LETTERS

# The Cyrillic letter that looks like an x is on many keyboards.
_SIZE = r"(?<!\d)(\d{1,3})\s*(?:[x×*\u0445]|by)\s*(\d{1,3})"
_SIZE_AND_CELLS = re.compile(rf"{_SIZE}(?:[cm]\d*)*([\W_]+)([^\W_]+)")
_NAME_AND_SIZE = re.compile(rf"([a-z]{{3,}})(?::(?=\d)|[\W_]*{_SIZE})")
# A size, or cells and a limit, right after a colon.
_TELLING_PART = re.compile(rf":({_SIZE}|\d{{4,}},\d)")
_OTHER_GAME = re.compile(rf"dots[\W_]+(and[\W_]+)?boxes|^\W*({'|'.join(CLAIM_GAMES)})\W*{_SIZE}")


def is_size(text: str) -> bool:
    return bool(re.fullmatch(_SIZE, text.lower()))


def names_other_game(text: str) -> bool:
    """Whether a line says that what follows is not Flood-It, as `Dots and Boxes` and `boxes 5x5` do."""
    return bool(_OTHER_GAME.search(text[:KB].lower()))


def is_mistyped_position(text: str) -> bool:
    """Such as `boxs 3x3` or `3x2;012210,4`, but not `Dots and Boxes 5x5` or `14x14 boards`."""
    # Positions are written in lower case, and titles seldom are.
    is_lower_case = text.startswith(tuple(CLAIM_GAMES))
    text = unicodedata.normalize("NFKC", text[:KB]).lower()
    if _TELLING_PART.search(text):
        return True
    for rows, cols, gap, cells in _SIZE_AND_CELLS.findall(text):
        fits = len(cells) >= 4 and abs(len(cells) - int(rows) * int(cols)) <= 2
        if gap == ":" or (fits and (not cells.isalpha() or repeats(cells))):
            return True
    for found in _NAME_AND_SIZE.finditer(text):
        game, rest = get_close_matches(found[1], (Flood.game, *CLAIM_GAMES), 1, 0.75), text[found.end() :]
        # Flood-It needs cells, so its name and a size hold no board.
        is_whole = not TWO_LETTERS.search(rest) and (game != [Flood.game] or bool(TOKEN.search(rest)))
        is_first = not TWO_LETTERS.search(text[: found.start()])
        if game and (found[0].endswith(":") or (is_first and (is_whole or is_lower_case))):
            return True
    return False


def repeats(token: str) -> bool:
    """Boards use few characters many times, which words hardly do."""
    return len(token) >= 2 * len(set(token))
