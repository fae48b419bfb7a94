"""Tells the rows of a grid from what people write above them."""

from gridclaim.core.errors import FormatError, quoted
from gridclaim.formats.flood.labels import LabelSort, kind_of
from gridclaim.formats.flood.rows import COLOR_WORDS, Row, labels_of, plain_label, reuses_colors
from gridclaim.formats.flood.slips import is_damaged_row
from gridclaim.formats.syntax.text import (
    CAPITALISED,
    MARK_TITLE,
    MAX_TITLE_LINES,
    could_be_title,
    is_decoration,
)


class DamagedRowError(FormatError):
    """The grid would be legal without this line, which is too like a row to be passed over."""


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
        is_unlike = (
            over_digits
            or body[-1].is_separated
            or reuses_colors([plain_label(cell) for row in body for cell in row.cells])
        )
        return is_word or (majority > 0 and is_unlike)
    stands_out = not _are_symbols(strange) and (_are_symbols(known) or known <= COLOR_WORDS)
    if has_shape:
        return stands_out and strange == labels and LabelSort.NAME not in map(kind_of, labels)
    return majority > 0 or (majority == 0 and stands_out and _are_symbols(known))


def refuse_damaged(titles: list[Row], body: list[Row]) -> None:
    for row in titles:
        if not is_decoration(row.text) and is_damaged_row(
            row, labels_of(body), len(list(filter(None, body[0].cells)))
        ):
            raise DamagedRowError(f"{quoted(row.text)} looks like a damaged row; {MARK_TITLE}", line=row.line)


def _are_symbols(labels: set[str]) -> bool:
    return all(len(label) == 1 or (len(label) == 2 and label.isdigit()) for label in labels)
