"""A line of a grid as a row of cells, and the colours that rows use."""

import re
from typing import NamedTuple

from gridclaim.formats.syntax.cells import split_cells, whole_number

# A colour may have any name, but these are never taken for a title, or for a row of letters.
COLOR_WORDS = {
    *("red", "orange", "yellow", "green", "cyan", "blue", "purple", "violet"),
    *("pink", "magenta", "teal", "lime", "brown", "white", "grey", "gray", "black"),
}

# A row as Python prints it, such as [1, 2, 3]. Brackets can be colours too, so a letter or digit must come next.
_BRACKETED = re.compile(r"[\[(] *(['\"]?\w+['\"]?[, ][^\[\]()]*)[\])],?")


class Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    is_separated: bool


def parse_row(line: int, text: str) -> Row:
    listed = _BRACKETED.fullmatch(text)
    cells = split_cells(listed[1] if listed else text)
    if len(cells) > 1 or cells[0].lower() in COLOR_WORDS:
        return Row(line, text, cells, is_separated=True)
    return Row(line, text, list(cells[0]), is_separated=False)


def labels_of(rows: list[Row]) -> set[str]:
    return set(map(plain_label, {cell for row in rows for cell in row.cells})) - {""}


def reuses_colors(cells: list[str]) -> bool:
    """Whether the cells have so few colours that more cells would hardly bring many new ones."""
    return len(cells) >= 3 * len(set(cells) - {""})


def plain_label(label: str) -> str:
    if (number := whole_number(label)) is not None:
        return str(number)
    # A lone letter keeps its case: whether `a` and `A` are one colour cannot be known, so the board refuses them.
    return label.casefold() if len(label) > 1 else label
