"""Tells a grid from a matrix. No line of either shows which it is, so both readings are tried."""

from collections.abc import Callable, Sequence
from typing import cast

from gridclaim.core.errors import FormatError
from gridclaim.core.flood import Flood
from gridclaim.formats.claim.dbl import is_dbl_header
from gridclaim.formats.flood.grid import parse_grid
from gridclaim.formats.flood.headings import DoubtfulGridError
from gridclaim.formats.flood.matrix import parse_matrix, starts_like_matrix
from gridclaim.formats.syntax.text import Line, is_comment


def parse_grid_or_matrix(lines: Sequence[Line], form: str | None) -> Flood:
    if form == "grid":
        return parse_grid(lines, asked=True)
    if form == "matrix":
        return parse_matrix(lines)
    content = [text for _, text in lines if not is_comment(text)]
    if len(content) == 1 and is_dbl_header(content[0]):
        raise FormatError(
            "this could be the size of an empty Boxes board or a row of Flood-It; "
            "give --format ksquares, --format dabble or --format grid"
        )
    matrix, grid = _attempt(lambda: parse_matrix(lines)), _attempt(lambda: parse_grid(lines, asked=False))
    if isinstance(matrix, Flood) and isinstance(grid, Flood | DoubtfulGridError):
        raise FormatError("the first numbers could be a size or cells; give --format matrix or --format grid")
    for reading in (matrix, grid):
        if isinstance(reading, Flood):
            return reading
    raise cast(FormatError, matrix if starts_like_matrix(lines) else grid)


def _attempt(parse: Callable[[], Flood]) -> Flood | FormatError:
    try:
        return parse()
    except FormatError as error:
        return error
