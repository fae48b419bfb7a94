"""`lines`: a square Flood-It board on one line, a character a cell."""

from math import isqrt

from gridclaim.core.errors import FormatError
from gridclaim.core.flood import MAX_LABEL_LENGTH, Flood
from gridclaim.formats.syntax.text import PADDING

# Anything shorter could be a row of a grid.
SHORTEST_UNASKED = 100


def is_square_line(text: str) -> bool:
    """Whether the text is meant as a whole board, right or wrong."""
    runs = text.strip(PADDING).split()
    if sum(map(len, runs)) < SHORTEST_UNASKED or any(char in run for run in runs for char in PADDING):
        return False
    if len(runs) == 1:
        return True
    is_row_by_row = all(len(run) == len(runs) for run in runs)
    return all(map(str.isalnum, runs)) and (is_row_by_row or max(map(len, runs)) > MAX_LABEL_LENGTH)


def parse_square_line(text: str) -> Flood:
    cells = "".join(text.strip(PADDING).split())
    side = isqrt(len(cells))
    if not side or side * side != len(cells):
        raise FormatError(f"{len(cells)} cells do not make a square board")
    # Much faster than `Flood.from_rows`, which matters beside a solver that takes a millisecond a board.
    colors = tuple(sorted(set(cells)))
    numbered = cells.translate({ord(color): number for number, color in enumerate(colors)})
    return Flood(side, side, numbered.encode(errors="replace"), colors)
