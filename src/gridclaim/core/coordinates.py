"""Names such as `b3`: a column's letters, then a row's number, with `a1` at the top left."""

import re
from string import ascii_lowercase

PATTERN = r"[a-z]{1,2}[0-9]{1,3}"


def column_name(col: int) -> str:
    prefix, last = divmod(col, 26)
    return (ascii_lowercase[prefix - 1] if prefix else "") + ascii_lowercase[last]


def point_name(row: int, col: int) -> str:
    return f"{column_name(col)}{row + 1}"


def parse_point(name: str) -> tuple[int, int] | None:
    """The row and column of a lower-case name, or None if it is no such name."""
    if not re.fullmatch(PATTERN, name):
        return None
    letters = name.rstrip("0123456789")
    col = 0
    for letter in letters:
        col = col * 26 + ascii_lowercase.index(letter) + 1
    return int(name[len(letters) :]) - 1, col - 1
