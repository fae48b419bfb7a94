"""Positions from a file or a stream, whatever its form. Batches are read a line at a time."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from math import isqrt
from typing import BinaryIO

from gridclaim.core.errors import FormatError, SetupError, quoted
from gridclaim.core.flood import MAX_SIDE, Flood
from gridclaim.formats.position import Position, is_position, parse_position

FORMATS = ("position", "lines", "grid")
MAX_LINE = 64 * 1024
_SHORTEST_UNASKED_LINE = 100
_SEPARATORS = re.compile(r"[\s,;]+")

Line = tuple[int, str]


@dataclass(frozen=True)
class Entry:
    """A position and the line that it starts on."""

    position: Position
    source: str
    line: int


def read_positions(stream: BinaryIO, source: str, form: str | None = None) -> Iterator[Entry | FormatError]:
    """Each position in turn. A bad one yields its error, and the rest of a batch is still read."""
    lines = _lines(stream)
    first = next(lines, None)
    if first is None:
        yield FormatError("there is no position in it", source)
        return
    form = form or _recognise(first[1])
    lines = chain([first], lines)
    if form == "grid":
        yield _entry(lambda: _grid(lines), source, first[0])
        return
    parse = _square if form == "lines" else parse_position
    for number, text in lines:
        yield _entry(lambda: parse(_within_limit(text)), source, number)  # noqa: B023


def _entry(read: Callable[[], Position], source: str, line: int) -> Entry | FormatError:
    try:
        return Entry(read(), source, line)
    except FormatError as error:
        return FormatError(error.cause, source, error.line or line)
    except SetupError as error:
        return FormatError(str(error), source, line)


def _lines(stream: BinaryIO) -> Iterator[Line]:
    """The lines that are not blank. One that is too long is cut just beyond the limit."""
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="surrogateescape")
    number = 0
    while line := text.readline(MAX_LINE + 2):
        number += 1
        if line.strip():
            yield number, line.strip()
        while line and not line.endswith("\n"):
            line = text.readline(MAX_LINE)
    text.detach()


def _within_limit(text: str) -> str:
    if len(text) > MAX_LINE:
        raise FormatError(f"a line may have {MAX_LINE // 1024} KB at most")
    return text


def _recognise(first_line: str) -> str:
    if is_position(first_line):
        return "position"
    is_long = len(first_line) >= _SHORTEST_UNASKED_LINE and not _SEPARATORS.search(first_line)
    return "lines" if is_long else "grid"


def _square(text: str) -> Flood:
    side = isqrt(len(text))
    if side * side != len(text):
        raise FormatError(f"{len(text)} cells do not make a square board")
    return Flood.from_rows([text[top : top + side] for top in range(0, len(text), side)])


def _grid(lines: Iterable[Line]) -> Flood:
    rows: list[list[str]] = []
    for number, text in lines:
        row = _SEPARATORS.split(text.casefold()) if _SEPARATORS.search(text) else list(text)
        if rows and len(row) != len(rows[0]):
            raise FormatError(
                f"{quoted(text)} has {len(row)} cells, but the first row has {len(rows[0])}", line=number
            )
        if len(rows) == MAX_SIDE:
            raise FormatError(f"a board may have {MAX_SIDE} rows at most", line=number)
        rows.append(row)
    return Flood.from_rows(rows)
