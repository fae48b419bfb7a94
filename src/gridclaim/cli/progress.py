"""A progress bar on standard error, for batches that turn out to be long."""

import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE_SECONDS = 0.4


class BatchProgress:
    """Shows how far down its file a batch is. It stays hidden on short batches, and where no one watches.

    `length_of` gives the number of lines of a source that is no file.
    """

    def __init__(self, length_of: Callable[[str], int | None] | None = None) -> None:
        self._length_of = length_of or _count_lines
        self._since = time.monotonic()
        self._bar: Progress | None = None
        self._source: str | None = None
        self._done = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, traceback: TracebackType | None) -> None:
        if self._bar:
            self._bar.stop()

    def advance(self, source: str, line: int) -> None:
        self._done += 1
        if self._done == 1:
            self._since = time.monotonic()
        if self._bar is None:
            if time.monotonic() - self._since < _PATIENCE_SECONDS or not sys.stderr.isatty():
                return
            self._bar = _started_bar()
        if source != self._source:
            self._source = source
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._bar.add_task("", total=self._length_of(source))
        self._bar.update(self._bar.task_ids[0], completed=line, description=f"{self._done:,} solved")


def _started_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    # Results scroll above the bar if they share its terminal, and must bypass it if they go to a file.
    bar = Progress(
        console=Console(stderr=True, soft_wrap=True), transient=True, redirect_stdout=sys.stdout.isatty()
    )
    bar.start()
    return bar


def _count_lines(source: str) -> int | None:
    try:
        if not Path(source).is_file():
            return None
        with Path(source).open("rb") as file:
            return sum(chunk.count(b"\n") for chunk in iter(lambda: file.read(1 << 20), b"")) or None
    except OSError:
        return None
