"""Tells the rows of a grid from what people write around them, and says when it cannot."""

from gridclaim.core.errors import FormatError, quoted
from gridclaim.formats.flood.rows import COLOR_WORDS, Row, labels_of, plain_label
from gridclaim.formats.flood.slips import is_damaged_row, is_mistyped_position, is_size
from gridclaim.formats.syntax.cells import whole_number
from gridclaim.formats.syntax.text import (
    CAPITALISED,
    MARK_TITLE,
    MAX_TITLE_LINES,
    Line,
    could_be_title,
    is_decoration,
)


class DoubtfulGridError(FormatError):
    """A legal grid that may not be meant as one."""


def is_remark(row: Row) -> bool:
    """`#` can also be a colour, so a comment needs a word in it."""
    return row.text.startswith("# ") and not _are_symbols(set(row.cells) - {""})


def count_titles(rows: list[Row], asked: bool) -> int:
    """Titles are words that the rows below do not use. The most lines that are all titles count."""
    for count in range(min(MAX_TITLE_LINES, len(rows) - 1), 0, -1):
        body = rows[count:]
        known = labels_of(body)
        if all(_is_title(row, body, known, asked) for row in rows[:count]):
            return count
    return 0


def _is_title(row: Row, body: list[Row], known: set[str], asked: bool) -> bool:
    if not could_be_title(row.text):
        return False
    labels = labels_of([row])
    strange = labels - known - COLOR_WORDS
    majority = 2 * len(strange) - len(labels)
    has_shape = (len(row.cells), row.is_separated) == (len(body[-1].cells), body[-1].is_separated)
    if has_shape and (asked or len(body) < 2):
        return False
    if is_decoration(row.text):
        return bool(strange) and not has_shape
    if not row.is_separated:
        is_word, over_digits = bool(CAPITALISED.match(row.text)), all(map(str.isdigit, known))
        if has_shape:
            return is_word and over_digits
        is_unlike = over_digits or body[-1].is_separated or _reuses_colors(body, known)
        return is_word or (majority > 0 and is_unlike)
    stands_out = not _are_symbols(strange) and (_are_symbols(known) or known <= COLOR_WORDS)
    if has_shape:
        return stands_out and strange == labels
    return majority > 0 or (majority == 0 and stands_out and _are_symbols(known))


def refuse_damaged(titles: list[Row], body: list[Row]) -> None:
    for row in titles:
        if not is_decoration(row.text) and is_damaged_row(
            row, labels_of(body), len(list(filter(None, body[0].cells)))
        ):
            raise DoubtfulGridError(
                f"{quoted(row.text)} looks like a damaged row; {MARK_TITLE}", line=row.line
            )


def _are_symbols(labels: set[str]) -> bool:
    return all(len(label) == 1 or (len(label) == 2 and label.isdigit()) for label in labels)


def refuse_doubtful(titles: list[Row], body: list[Row]) -> None:
    first, *rest = body
    line = first.line
    known = labels_of(rest)
    strange = labels_of([first]) - known - COLOR_WORDS
    if not rest and _is_prose(first, strange):
        doubt = f"{quoted(first.text)} is no position or board, unless it is one row of colours"
    elif is_mistyped_position(first.text):
        doubt = f"{quoted(first.text)} looks like a mistyped position, such as boxes:3x3 or 3x2:012210,4"
    elif rest and _could_be_heading(first, strange, rest, known):
        doubt = f"{quoted(first.text)} could be a heading or the first row"
    elif titles and len(first.cells) - len(titles[-1].cells) in (0, 1) and _is_numbered(body):
        doubt = "the first column could be row numbers or cells"
    elif _is_stack_of_squares(body):
        doubt = "blank lines part this into squares, which could be separate boards"
    elif word := _word_among_symbols(body) or _stray_among_digits(body):
        line, cell = word
        doubt = f"{quoted(cell)} is unlike the other cells, and could be a heading or a slip"
    else:
        return
    raise DoubtfulGridError(f"{doubt}; to read it all as one board, give --format grid", line=line)


def _is_prose(row: Row, strange: set[str]) -> bool:
    if row.is_separated:
        return len(strange) == len(row.cells) and not _are_symbols(strange)
    return (
        row.text.isalpha()
        and not row.text.isupper()
        and len(row.cells) > 2
        and not _reuses_colors([row], strange)
    )


def _stray_among_digits(rows: list[Row]) -> Line | None:
    """Such as an O for a 0, or "end" as a last row. Boards turn to letters only when the digits run out."""
    mixed = [row for row in rows if not all(map(str.isdigit, labels_of([row])))]
    if len(mixed) != 1 or len(rows) < 3:
        return None
    (row,) = mixed
    others = [each for each in rows if each is not row]
    digits, strays = (
        labels_of(others),
        [cell for cell in row.cells if cell and not plain_label(cell).isdigit()],
    )
    if len(digits) < 9 and _reuses_colors(others, digits):
        return row.line, strays[0] if len(strays) == 1 else row.text
    return None


def _word_among_symbols(rows: list[Row]) -> Line | None:
    """Such as the NaN or #REF! that a spreadsheet leaves in a board of numbers."""
    words = {label for label in labels_of(rows) if len(label) > 1 and not label.isdigit()}
    if not words:
        return None
    places = [(row.line, cell) for row in rows for cell in row.cells if plain_label(cell) in words]
    return places[0] if 2 * len(places) <= sum(len(row.cells) for row in rows) else None


def _could_be_heading(first: Row, strange: set[str], rest: list[Row], known: set[str]) -> bool:
    if strange and (is_decoration(first.text) or is_size(first.text)):
        return True
    if len(strange) == len(first.cells) and could_be_title(first.text) and not _are_symbols(strange):
        return True
    return _reuses_colors(rest, known) and len(strange) >= max(3, 0.6 * len(first.cells))


def _reuses_colors(rows: list[Row], colors: set[str]) -> bool:
    """Whether the rows have so few colours that another row would hardly bring many new ones."""
    return sum(len(row.cells) for row in rows) >= 3 * len(colors)


def _is_stack_of_squares(rows: list[Row]) -> bool:
    side = len(rows[0].cells)
    starts = [index for index in range(1, len(rows)) if rows[index].line > rows[index - 1].line + 1]
    return side > 2 and [*starts, len(rows)] == list(range(side, len(rows) + 1, side)) and bool(starts)


def _is_numbered(rows: list[Row]) -> bool:
    numbers = [whole_number(row.cells[0]) for row in rows if row.is_separated]
    return len(rows) > 2 and numbers in (list(range(len(rows))), list(range(1, len(rows) + 1)))
