"""`grid`: a Flood-It board with a row on each line."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from gridclaim.core.errors import FormatError, quoted
from gridclaim.core.flood import MAX_SIDE, Flood
from gridclaim.formats.cells import split_cells, whole_number
from gridclaim.formats.game import on_line
from gridclaim.formats.text import MAX_TITLE_LINES, Line, could_be_title, is_comment

_WORD = re.compile(r"[A-Z][a-z]{2}")
# A colour may have any name, but these are never taken for a title, or for a row of letters.
_COLOR_WORDS = {
    *("red", "orange", "yellow", "green", "cyan", "blue", "purple", "violet"),
    *("pink", "magenta", "teal", "lime", "brown", "white", "grey", "gray", "black"),
}


class _Row(NamedTuple):
    line: int
    text: str
    cells: list[str]
    is_separated: bool


def parse_grid(lines: Sequence[Line], *, asked: bool) -> Flood:
    """With `asked`, the user has said that this is a grid, so each line that can be a row is one."""
    rows = [_row(*line) for line in lines[: MAX_SIDE + MAX_TITLE_LINES + 1]]
    # `#` can also be a colour, so a comment needs a word in it.
    rows = [row for row in rows if not _is_remark(row)] or rows
    titles = _count_titles(rows, asked)
    if len(lines) > MAX_SIDE + MAX_TITLE_LINES or len(rows) - titles > MAX_SIDE:
        line = rows[min(titles + MAX_SIDE, len(rows) - 1)].line
        raise FormatError(f"a board may have {MAX_SIDE} rows at most", line=line)
    body = rows[titles:]
    cells = _rectangle(body)
    if not asked:
        _refuse_doubtful(rows[:titles], body)
    with on_line(body[0].line):
        return Flood.from_rows(_with_one_spelling(cells))


def _row(line: int, text: str) -> _Row:
    cells = split_cells(text)
    if len(cells) > 1 or cells[0].lower() in _COLOR_WORDS:
        return _Row(line, text, cells, is_separated=True)
    return _Row(line, text, list(cells[0]), is_separated=False)


def _labels(rows: list[_Row]) -> set[str]:
    return set(map(_plain, {cell for row in rows for cell in row.cells})) - {""}


def _is_remark(row: _Row) -> bool:
    return row.text.startswith("# ") and is_comment(row.text) and max(map(len, row.cells)) > 1


def _count_titles(rows: list[_Row], asked: bool) -> int:
    """Titles are words that the rows below do not use. The most lines that are all titles count."""
    for count in range(min(MAX_TITLE_LINES, len(rows) - 1), 0, -1):
        body = rows[count:]
        known = _labels(body)
        if all(_is_title(row, body, known, asked) for row in rows[:count]):
            return count
    return 0


def _is_title(row: _Row, body: list[_Row], known: set[str], asked: bool) -> bool:
    if not could_be_title(row.text):
        return False
    labels = _labels([row])
    strange = labels - known - _COLOR_WORDS
    majority = 2 * len(strange) - len(labels)
    has_shape = (len(row.cells), row.is_separated) == (len(body[-1].cells), body[-1].is_separated)
    if has_shape and (asked or len(body) < 2):
        return False
    if not row.is_separated and not body[-1].is_separated:
        is_word, over_digits = bool(_WORD.match(row.text)), all(map(str.isdigit, known))
        return is_word and over_digits if has_shape else is_word or (over_digits and majority > 0)
    stands_out = not _are_symbols(strange) and (_are_symbols(known) or known <= _COLOR_WORDS)
    if has_shape:
        return stands_out and strange == labels
    return majority > 0 or (majority == 0 and stands_out and _are_symbols(known))


def _are_symbols(labels: set[str]) -> bool:
    return all(len(label) == 1 or (len(label) == 2 and label.isdigit()) for label in labels)


def _refuse_doubtful(titles: list[_Row], body: list[_Row]) -> None:
    first, *rest = body
    line = first.line
    known = _labels(rest)
    strange = _labels([first]) - known - _COLOR_WORDS
    if not rest and len(strange) == len(first.cells) and not _are_symbols(strange):
        doubt = f"{quoted(first.text)} is no position or board, unless it is one row of colours"
    elif rest and _could_be_heading(first, strange, rest, known):
        doubt = f"{quoted(first.text)} could be a heading or the first row"
    elif titles and len(first.cells) - len(titles[-1].cells) in (0, 1) and _is_numbered(body):
        doubt = "the first column could be row numbers or cells"
    elif _is_stack_of_squares(body):
        doubt = "blank lines part this into squares, which could be separate boards"
    elif word := _word_among_symbols(body):
        line, doubt = (
            word[0],
            f"{quoted(word[1])} is unlike the other cells, and could be a heading or a slip",
        )
    else:
        return
    raise FormatError(f"{doubt}; to read it all as one board, give --format grid", line=line)


def _word_among_symbols(rows: list[_Row]) -> Line | None:
    """Such as the NaN or #REF! that a spreadsheet leaves in a board of numbers."""
    words = {label for label in _labels(rows) if len(label) > 1 and not label.isdigit()}
    if not words:
        return None
    places = [(row.line, cell) for row in rows for cell in row.cells if _plain(cell) in words]
    return places[0] if 2 * len(places) <= sum(len(row.cells) for row in rows) else None


def _could_be_heading(first: _Row, strange: set[str], rest: list[_Row], known: set[str]) -> bool:
    reuses_colors = sum(len(row.cells) for row in rest) >= 3 * len(known)
    return reuses_colors and len(strange) >= max(3, 0.6 * len(first.cells))


def _is_stack_of_squares(rows: list[_Row]) -> bool:
    side = len(rows[0].cells)
    starts = [index for index in range(1, len(rows)) if rows[index].line > rows[index - 1].line + 1]
    return side > 2 and [*starts, len(rows)] == list(range(side, len(rows) + 1, side)) and bool(starts)


def _is_numbered(rows: list[_Row]) -> bool:
    numbers = [whole_number(row.cells[0]) for row in rows if row.is_separated]
    return len(rows) > 2 and numbers in (list(range(len(rows))), list(range(1, len(rows) + 1)))


def _rectangle(rows: list[_Row]) -> list[list[str]]:
    first = rows[0]
    margin = min(next((index for index, cell in enumerate(row.cells) if cell), 0) for row in rows)
    width = len(first.cells) - margin
    if width > MAX_SIDE:
        hint = "" if first.is_separated else "; if each line is a square board, give --format lines"
        raise FormatError(f"a row may have {MAX_SIDE} cells at most, not {width}{hint}", line=first.line)
    for row in rows:
        cells = row.cells[margin:]
        if "" in cells:
            raise FormatError(f"cell {cells.index('') + 1} of this row is empty", line=row.line)
        if len(cells) != width:
            raise FormatError(
                f"{quoted(row.text)} has {len(cells)} cells, but the first row has {width}", line=row.line
            )
        if row.is_separated != first.is_separated and width > 1:
            raise FormatError(
                "some rows have separators between their cells, and some have none", line=row.line
            )
        if any("\udc80" <= char <= "\udcff" for cell in cells for char in cell):
            raise FormatError("this row is not UTF-8 text; save the file as UTF-8", line=row.line)
    return [row.cells[margin:] for row in rows]


def _with_one_spelling(rows: list[list[str]]) -> list[list[str]]:
    """The file's own labels, unless it spells a colour in two ways, such as Red and RED, or 1 and 1.0."""
    plain = {label: _plain(label) for label in set[str]().union(*rows)}
    if len(set(plain.values())) == len(plain):
        return rows
    return [[plain[label] for label in row] for row in rows]


def _plain(label: str) -> str:
    if (number := whole_number(label)) is not None:
        return str(number)
    # A lone letter keeps its case: whether `a` and `A` are one colour cannot be known, so the board refuses them.
    return label.casefold() if len(label) > 1 else label
