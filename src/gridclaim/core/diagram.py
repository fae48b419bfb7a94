"""A board of Dots or Boxes in ASCII, under its coordinates."""

from collections.abc import Mapping

from gridclaim.core.coordinates import column_name
from gridclaim.core.grid import Grid, Spot

PLAYER_MARKS = "XO#@"
LINE = "\0"
"""Stands for a line between two dots, whichever way it runs."""

_NARROWEST_SQUARE = 3


def draw(grid: Grid, marks: Mapping[Spot, str]) -> str:
    """A dot without a mark is a full stop. Columns widen to fit the marks, and squares stay alike."""
    on_dots, between = (
        max((len(mark) for (_, col), mark in marks.items() if col % 2 == odd), default=1) for odd in (0, 1)
    )
    # Odd widths have a middle for the dot.
    widths = on_dots | 1, max(between | 1, _NARROWEST_SQUARE)
    margin = len(str(grid.rows + 1)) + 2
    letters = "".join(column_name(col).ljust(sum(widths)) for col in range(grid.cols + 1))
    lines = [" " * (margin + widths[0] // 2) + letters]
    for row in range(2 * grid.rows + 1):
        cells = [_cell(marks, (row, col), widths[col % 2]) for col in range(2 * grid.cols + 1)]
        lines.append(("" if row % 2 else f"{row // 2 + 1}  ").rjust(margin) + "".join(cells))
    return "\n".join(line.rstrip() for line in lines)


def _cell(marks: Mapping[Spot, str], spot: Spot, width: int) -> str:
    row, col = spot
    mark = marks.get(spot, "" if row % 2 or col % 2 else ".")
    if mark == LINE:
        return "|".center(width) if row % 2 else "-" * width
    if row % 2 or col % 2 or len(mark) > 1:
        return mark.center(width)
    # A line reaches right up to its dots.
    left, right = ("-" if marks.get((row, col + way)) == LINE else " " for way in (-1, 1))
    return left * (width // 2) + mark + right * (width // 2)
