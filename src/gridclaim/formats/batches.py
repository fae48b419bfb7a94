"""A batch: a position, a Tatham game ID or a square board on each line, in any mix."""

import re
from collections.abc import Callable, Iterable, Iterator

from gridclaim.core.errors import FormatError, GridclaimError, quoted
from gridclaim.formats.game import Game
from gridclaim.formats.lines import SHORTEST_UNASKED, is_square_line, parse_square_line
from gridclaim.formats.position import Position, is_position, parse_position
from gridclaim.formats.tatham import is_game_id, parse_game_id
from gridclaim.formats.text import (
    EMPTY,
    KB,
    MAX_LINE,
    MAX_TITLE_LINES,
    PADDING,
    Line,
    could_be_title,
    is_comment,
    recovered,
)

Parser = Callable[[str], Position | Game]
Found = Position | Game | GridclaimError

# Such as "Flood: level 3", which only starts like a position.
_HEADING = re.compile(r"[^:]*:\s+[^\W\d]{2}")


def is_batch_line(text: str) -> bool:
    return _recognise(text) is not None


def parse_batch(lines: Iterable[Line], form: str | None) -> Iterator[tuple[int, Found]]:
    """Each line's number with its position or its fault. Titles and comments are passed over."""
    lines = iter(lines)
    titles: list[tuple[int, FormatError]] = []
    for line, text in lines:
        if is_comment(text):
            continue
        found = _attempt(text, form)
        is_title = _is_title(text) and (isinstance(found, GridclaimError) or _has_uneven_words(text))
        if is_title and len(titles) < MAX_TITLE_LINES:
            titles.append((line, FormatError(_unknown(text))))
            continue
        if is_title:
            yield from titles
        yield line, found
        yield from ((line, _attempt(text, form)) for line, text in lines if not is_comment(text))
        return
    if not titles:
        raise FormatError(EMPTY)
    # Words with no board under them were no title.
    yield from titles


def _attempt(text: str, form: str | None) -> Found:
    try:
        return _parse_line(text, form)
    except GridclaimError as error:
        return error


def _parse_line(text: str, form: str | None) -> Position | Game:
    if len(text) > MAX_LINE:
        raise FormatError(f"a line may have {MAX_LINE // KB} KB at most")
    if parse := _PARSERS[form] if form else _recognise(text):
        return parse(text)
    raise FormatError(_unknown(text))


def _unknown(text: str) -> str:
    if text.isalnum() and not text.isalpha():
        return f"a board on one line has {SHORTEST_UNASKED} cells or more, not {len(text)}, without --format lines"
    return f"{quoted(text)} is not a position, a game ID or a board"


def _is_title(text: str) -> bool:
    return could_be_title(text) and not is_batch_line(text)


def _has_uneven_words(text: str) -> bool:
    """Spaces are dropped from a board, so a title could pass for a small one."""
    return len({len(word) for word in text.split()}) > 1


def _position(text: str) -> Position:
    """A table may have more columns after a position, such as its value."""
    text = recovered(text).lstrip(PADDING).partition("\t")[0]
    # A board of one named colour ends in a comma that belongs to it.
    bare = text.rstrip(PADDING)
    return parse_position(text if text == f"{bare}," and ":1x1:" in text else bare)


def _recognise(text: str) -> Parser | None:
    if len(text) >= SHORTEST_UNASKED and text.isalnum():
        return parse_square_line
    if _HEADING.match(text):
        return None
    if is_position(text.lstrip(PADDING)):
        return _position
    if is_game_id(recovered(text)):
        return _game_id
    return parse_square_line if is_square_line(text) else None


def _game_id(text: str) -> Game:
    return parse_game_id(recovered(text))


_PARSERS: dict[str, Parser] = {"position": _position, "lines": parse_square_line, "tatham": _game_id}
