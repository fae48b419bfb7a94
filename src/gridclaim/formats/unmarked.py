"""Text in which no line shows its form: a grid or a matrix if there is evidence for that, or else a refusal."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from gridclaim.core.errors import FormatError
from gridclaim.core.flood import MAX_SIDE, Flood
from gridclaim.formats.ambiguity import AmbiguousError
from gridclaim.formats.claim.dbl import is_dbl_header
from gridclaim.formats.claim.unread import describe_claim
from gridclaim.formats.flood.evidence import find_doubt
from gridclaim.formats.flood.grid import TextGrid, parse_grid
from gridclaim.formats.flood.headings import DamagedRowError
from gridclaim.formats.flood.labels import is_unfamiliar, unlike_colors
from gridclaim.formats.flood.matrix import has_clear_header, parse_matrix, starts_like_matrix
from gridclaim.formats.flood.rows import parse_row, plain_label
from gridclaim.formats.flood.unread import describe_flood
from gridclaim.formats.syntax.text import MAX_TITLE_LINES, Line, is_comment, recovered

_T = TypeVar("_T")

_LINES_TO_DESCRIBE = 2 * (MAX_SIDE + MAX_TITLE_LINES)
_SIZE_OR_CELLS = "the first numbers could be a size or cells"
_WRITING = "this looks like writing or a table of data, and not like a position, a board or a game"


def parse_unmarked(lines: Sequence[Line], form: str | None) -> Flood:
    if form == "grid":
        return parse_grid(lines, asked=True).board
    if form == "matrix":
        return parse_matrix(lines)
    content = [line for line in lines if not is_comment(line[1])][:_LINES_TO_DESCRIBE]
    if len(content) == 1 and is_dbl_header(content[0][1]):
        raise AmbiguousError(
            "this could be the size of an empty Boxes board or a row of Flood-It",
            ("ksquares", "dabble", "grid"),
        )
    matrix, grid = _attempt(lambda: parse_matrix(lines)), _attempt(lambda: parse_grid(lines, asked=False))
    if isinstance(matrix, Flood) and isinstance(grid, TextGrid | DamagedRowError):
        raise AmbiguousError(_SIZE_OR_CELLS, ("matrix", "grid"))
    if isinstance(grid, TextGrid):
        if not (doubt := find_doubt(grid)):
            return grid.board
        fault = _lookalike(content) or doubt
    elif isinstance(matrix, Flood):
        lookalike = _lookalike(content)
        if not lookalike and has_clear_header(lines):
            return matrix
        fault = lookalike or FormatError(_SIZE_OR_CELLS, line=content[0][0])
        raise AmbiguousError(
            fault.cause, ("matrix",), "if it starts with rows, columns and colours", line=fault.line
        )
    else:
        fault = _lookalike(content) or (matrix if starts_like_matrix(lines) else _writing(content) or grid)
    if isinstance(_attempt(lambda: parse_grid(lines, asked=True)), TextGrid):
        raise AmbiguousError(fault.cause, ("grid",), "to read it all as one Flood-It board", line=fault.line)
    raise fault


def _attempt(parse: Callable[[], _T]) -> _T | FormatError:
    try:
        return parse()
    except FormatError as error:
        return error


def _lookalike(content: list[Line]) -> FormatError | None:
    if not content:
        return None
    cause = describe_claim(content) or describe_flood(content)
    return FormatError(cause, line=content[0][0]) if cause else None


def _writing(content: list[Line]) -> FormatError | None:
    """What is wrong with its rows as a board would say nothing about text that was never one."""
    cells = [
        plain_label(cell) for line, text in content for cell in parse_row(line, recovered(text)).cells if cell
    ]
    strange = {*unlike_colors(set(cells)), *filter(is_unfamiliar, set(cells))}
    return FormatError(_WRITING, line=content[0][0]) if 3 * len(strange) > len(cells) else None
