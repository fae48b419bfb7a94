"""A row of a table to its cells, whichever separator and quotes it has."""

import re

from gridclaim.formats.syntax.text import PADDING, QUOTES, SEPARATORS, recovered

_SEPARATOR = re.compile(f"[{SEPARATORS}:]")
_TWO_WORDS = re.compile(r"[^\W\d]{3,} [^\W\d]{3,}")
_NUMBER = re.compile(r"\d{1,9}(\.\d{1,20})?([eE][+-]?\d{1,2})?")


def split_cells(text: str) -> list[str]:
    """The cells of a row; just one if nothing parts them. An empty cell stays, unless it is at the end."""
    text = text.rstrip(PADDING)
    fields = _SEPARATOR.split(text)
    if len(fields) == 1:
        fields = text.split()
    if len(fields) == 1:
        return [text.strip(PADDING)]
    cells = [recovered(field).strip().strip(QUOTES).strip() for field in fields]
    # Typing a move takes one word, so "light blue" becomes "light-blue".
    return [cell.replace(" ", "-") if _TWO_WORDS.fullmatch(cell) else cell for cell in cells]


def whole_number(cell: str) -> int | None:
    """The value of `7`, and of `07`, `7.0` or `7E+00` as a spreadsheet may write it."""
    return int(value) if _NUMBER.fullmatch(cell) and (value := float(cell)).is_integer() else None
