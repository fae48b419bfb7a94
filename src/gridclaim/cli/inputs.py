"""Command-line INPUT arguments: positions, files of them, or standard input."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from gridclaim.core.errors import FormatError, quoted
from gridclaim.formats.position import is_position, parse_position
from gridclaim.formats.reader import Entry, read_positions

STANDARD_INPUT = "standard input"


def read_inputs(arguments: Iterable[str], form: str | None) -> Iterator[Entry | FormatError]:
    for argument in arguments:
        if is_position(argument):
            try:
                yield Entry(parse_position(argument), "argument", 1)
            except FormatError as error:
                yield FormatError(error.cause, quoted(argument))
            continue
        source = STANDARD_INPUT if argument == "-" else argument
        try:
            # Not sys.stdin itself: Python aborts at exit if another thread is still reading that.
            with (
                open(sys.stdin.fileno(), "rb", closefd=False)
                if argument == "-"
                else Path(argument).open("rb") as stream
            ):
                yield from read_positions(stream, source, form)
        except OSError as error:
            yield FormatError(f"cannot be read ({error.strerror})", source)
