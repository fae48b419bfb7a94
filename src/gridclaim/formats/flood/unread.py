"""Knows the ways of writing Flood-It that are not read, so that a refusal can say what it saw."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from gridclaim.formats.flood.labels import LabelSort, kind_of
from gridclaim.formats.flood.rows import Row, parse_row, plain_label
from gridclaim.formats.syntax.cells import split_cells, whole_number
from gridclaim.formats.syntax.text import CAPITALISED, Line, without_title

SEPARATE_BOARDS = "this comes in blocks of rows, which could be separate boards; put each in its own file"
_KEEP_ROWS = "keep only the rows of one board"
_AS_POSITION = "write it as a position, such as flood:2x3:121323:b2"


def describe_flood(lines: list[Line]) -> str | None:
    """What the lines look like and what to do about it. They may be just the start of a file."""
    rows = [parse_row(*line) for line in without_title(lines)]
    if any(text.startswith(";ColorFill;") for _, text in lines):
        return f"this looks like a game ID of ColorFill; {_AS_POSITION}"
    # A count of the boards may come first.
    for start in (0, 1) if len(_numbers(rows[0])) == 1 else (0,):
        if end := _end_of_sized_board(rows, start):
            if _end_of_sized_board(rows, end):
                return f"this looks like several boards, each under its size; {_KEEP_ROWS}"
            if _has_start(rows, start):
                return f"this looks like a board under its size and its starting cell; {_AS_POSITION}"
            return f"this looks like a board under its size; {_KEEP_ROWS}"
    rows = [parse_row(*line) for line in lines]
    untitled = [row for row in rows if not CAPITALISED.match(row.text)]
    if are_separate_boards(rows) or are_separate_boards(untitled):
        return SEPARATE_BOARDS
    if _has_remarks(rows) or _has_remarks(rows[1:]):
        return "this looks like a board with remarks beside some of its rows; delete the remarks"
    return None


def are_separate_boards(rows: Sequence[Row]) -> bool:
    """One stray blank line in a board seldom leaves equal halves, or a square above it."""
    first, *others = blocks = _blocks(rows)
    if not others or not all(len(block) > 1 and _width(block) for block in blocks):
        return False
    return len(others) > 1 or len(first) in (len(others[0]), _width(first))


def _has_remarks(rows: Sequence[Row]) -> bool:
    """Whether the rows differ in length only by words at their ends."""
    kinds = [[kind_of(plain_label(cell)) for cell in row.cells if cell] for row in rows]
    widths = {
        len(list(takewhile(lambda kind: kind not in (LabelSort.WORD, LabelSort.OTHER), row))) for row in kinds
    }
    return len(widths) == 1 and min(widths) > 1 and len(set(map(len, kinds))) > 1


def _blocks(rows: Sequence[Row]) -> list[Sequence[Row]]:
    gaps = [below.line - above.line for above, below in pairwise(rows)]
    usual = min(gaps, default=0)  # Some files have a blank line after every row.
    starts = [index for index, gap in enumerate(gaps, 1) if gap > usual]
    return [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]


def _end_of_sized_board(rows: Sequence[Row], start: int) -> int | None:
    """The size is one number or two."""
    size = _numbers(rows[start]) if start < len(rows) else []
    if len(size) not in (1, 2):
        return None
    top = start + 1 + _has_start(rows, start)
    end = top + size[0]
    width = _width(rows[top:end])
    is_whole = end <= len(rows) and (end == len(rows) or 0 < len(_numbers(rows[end])) <= len(size))
    return end if is_whole and width in size and width > len(size) and size[0] > 1 else None


def _has_start(rows: Sequence[Row], start: int) -> bool:
    return [len(_numbers(row)) for row in rows[start : start + 2]] == [2, 2]


def _width(rows: Sequence[Row]) -> int:
    """0 unless the rows make a rectangle."""
    widths = {len(row.cells) for row in rows}
    return widths.pop() if len(widths) == 1 else 0


def _numbers(row: Row) -> list[int]:
    """Nothing, unless the row is all numbers."""
    numbers = [whole_number(cell) for cell in split_cells(row.text)]
    return [] if None in numbers else [number or 0 for number in numbers]
