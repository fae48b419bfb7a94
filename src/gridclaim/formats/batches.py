"""A batch: a position, a Tatham game ID or a square board on each line, in any mix."""

from collections.abc import Callable, Iterable, Iterator

from gridclaim.core.errors import FormatError, GridclaimError, quoted
from gridclaim.formats.lines import SHORTEST_UNASKED, is_square_line, parse_square_line
from gridclaim.formats.position import Position, is_position, parse_position
from gridclaim.formats.tatham import is_game_id, parse_game_id
from gridclaim.formats.text import (
    KB,
    MAX_LINE,
    MAX_TITLE_LINES,
    PADDING,
    Line,
    could_be_title,
    is_comment,
    recovered,
)

Parser = Callable[[str], Position]


def is_batch_line(text: str) -> bool:
    return _recognise(text) is not None


def parse_line(text: str, form: str | None = None) -> Position:
    if len(text) > MAX_LINE:
        raise FormatError(f"a line may have {MAX_LINE // KB} KB at most")
    if parse := _PARSERS[form] if form else _recognise(text):
        return parse(text)
    if text.isalnum() and not text.isalpha():
        raise FormatError(
            f"{len(text)} cells are too few: a board on one line has {SHORTEST_UNASKED} or more without --format lines"
        )
    raise FormatError(f"{quoted(text)} is not a position, a game ID or a board")


def parse_batch(lines: Iterable[Line], form: str | None) -> Iterator[tuple[int, Position | GridclaimError]]:
    """Each line's number with its position or its fault. Titles and comments are passed over."""
    titles: list[tuple[int, GridclaimError]] | None = []
    for line, text in lines:
        found: Position | GridclaimError
        try:
            if text.startswith("# "):
                continue
            if titles is not None and form == "lines" and _is_words(text):
                raise FormatError(f"{quoted(text)} is not a board")
            found = parse_line(text, form)
        except GridclaimError as error:
            found = error
            if is_comment(text) and could_be_title(text):
                continue
            if titles is not None and len(titles) < MAX_TITLE_LINES and _is_title(text):
                titles.append((line, error))
                continue
        if titles and isinstance(found, GridclaimError) and len(titles) == MAX_TITLE_LINES:
            yield from titles
        titles = None
        yield line, found
    # Words with no board under them were no title.
    yield from titles or []


def _is_title(text: str) -> bool:
    return could_be_title(text) and not is_batch_line(text)


def _is_words(text: str) -> bool:
    """Spaces are dropped from a board, so a title could pass for a small one."""
    return could_be_title(text) and len({len(word) for word in text.split()}) > 1


def _position(text: str) -> Position:
    """A table may have more columns after a position, such as its value."""
    text = recovered(text).lstrip(PADDING).partition("\t")[0]
    # A board of one named colour ends in a comma that belongs to it.
    bare = text.rstrip(PADDING)
    return parse_position(text if text == f"{bare}," and ":1x1:" in text else bare)


def _recognise(text: str) -> Parser | None:
    if len(text) >= SHORTEST_UNASKED and text.isalnum():
        return parse_square_line
    if is_position(text.lstrip(PADDING)):
        return _position
    if is_game_id(recovered(text)):
        return _game_id
    return parse_square_line if is_square_line(text) else None


def _game_id(text: str) -> Position:
    return parse_game_id(recovered(text))


_PARSERS: dict[str, Parser] = {"position": _position, "lines": parse_square_line, "tatham": _game_id}
