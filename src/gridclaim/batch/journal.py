"""A batch's output file, from which an interrupted batch resumes.

Each line is a JSON object whose first field is a key: a hash of the item and the options that it answers.
"""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from pathlib import Path
from typing import Generic, TypeVar

from gridclaim.core.errors import FormatError
from gridclaim.formats.syntax.fields import JsonObject, parse_object
from gridclaim.formats.syntax.text import MAX_FILE

Item = TypeVar("Item")

_KEY_BYTES = 8
_KEY = re.compile(rb'\{"key": "([0-9a-f]{16}"|[0-9a-f]{0,16}$)')


class Journal(Generic[Item]):
    """`describe` gives all that decides an item's result, or None for an item that will have no line.

    `on_resume` is told how many results the file had, if any, before new work begins.
    """

    def __init__(
        self,
        path: Path,
        describe: Callable[[Item], str | None],
        on_resume: Callable[[int], object] = lambda _: None,
    ) -> None:
        self._path, self._describe, self._on_resume = path, describe, on_resume
        self._lines_read = 0
        with self._own_errors():
            self._file = path.open("a+b")
            self._file.seek(0)

    def peek(self) -> JsonObject:
        """The next line, or nothing, for a batch whose keys depend on what it says.

        If that line is half written, nothing could match its key any more, so it is dropped.
        """
        with self._own_errors():
            place = self._file.tell()
            line = self._file.readline(MAX_FILE).rstrip(b"\0")
            is_cut = not line.endswith(b"\n") and not self._file.read(1)
            self._file.seek(place)
            with suppress(FormatError):
                return parse_object(line)
            if is_cut and (_KEY.match(line) or b'{"key": "'.startswith(line)):
                self._file.truncate(place)
        return {}

    def recall_all(
        self, item_of: Callable[[JsonObject], Item], recall: Callable[[JsonObject], object]
    ) -> None:
        """In place of `pending`, for a batch with gaps, in which each line says what item it answers."""
        recalled = 0
        while line := self.peek():
            try:
                start = self._start(item_of(line))
            except FormatError:
                break
            if answer := self._next_answer(start):
                self._hand_over(answer, recall)
                recalled += 1
        if self._next_line():
            raise self._refusal("is damaged, or the result of another command")
        self._resumed(recalled)

    def pending(
        self, items: Iterable[Item], recall: Callable[[JsonObject], object] = lambda _: None
    ) -> Iterator[Item]:
        """The items that the file does not answer yet. `recall` is given each answer that it has."""
        items, recalled = iter(items), 0
        for item in items:
            start = self._start(item)
            if start and (answer := self._next_answer(start)):
                self._hand_over(answer, recall)
                recalled += 1
            elif start:
                self._resumed(recalled)
                yield item
                yield from items
                return
            else:
                yield item
        if self._next_line():
            raise self._refusal("is beyond the end of this batch")
        self._resumed(recalled)

    def append(self, item: Item, fields: JsonObject) -> None:
        with self._own_errors():
            self._file.write(self._start(item) + json.dumps(fields)[1:].encode() + b"\n")
            self._file.flush()

    def close(self) -> None:
        # Every line was flushed, so only a failure that has been reported can come up again.
        with suppress(OSError):
            self._file.close()

    def _hand_over(self, answer: JsonObject, recall: Callable[[JsonObject], object]) -> None:
        try:
            recall(answer)
        except FormatError as error:
            raise self._refusal(f"is damaged: {error.cause}") from None

    def _resumed(self, recalled: int) -> None:
        if recalled:
            self._on_resume(recalled)

    def _start(self, item: Item) -> bytes:
        """How the item's line begins."""
        if (description := self._describe(item)) is None:
            return b""
        key = blake2b(description.encode(errors="backslashreplace"), digest_size=_KEY_BYTES).hexdigest()
        return f'{{"key": "{key}", '.encode()

    def _next_line(self) -> bytes:
        self._lines_read += 1
        with self._own_errors():
            return self._file.readline(MAX_FILE)

    def _next_answer(self, start: bytes) -> JsonObject | None:
        """The next line, which must begin like this. None at the end, where a half-written line is dropped."""
        line = self._next_line()
        # After a power cut, a file may end in zeros.
        if not start.startswith(line.rstrip(b"\0")[: len(start)]):
            raise self._refusal("is the result of other input or options")
        if line.endswith(b"\n") or len(line) == MAX_FILE:
            try:
                return parse_object(line)
            except FormatError:
                raise self._refusal("is damaged") from None
        with self._own_errors():
            self._file.truncate(self._file.seek(-len(line), 1))
        return None

    def _refusal(self, fault: str) -> FormatError:
        advice = "to start afresh, name another --output file or delete this one"
        return FormatError(f"this line {fault}; {advice}", str(self._path), self._lines_read)

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            cause = error.strerror or "it is no ordinary file"
            raise FormatError(f"cannot be written ({cause})", str(self._path)) from None
