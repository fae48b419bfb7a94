"""A batch: a position, a Tatham game ID, a square board or an arena's game on each line, in any mix."""

import re
from collections.abc import Callable, Iterable, Iterator

from gridclaim.core.errors import FormatError, GridclaimError, quoted
from gridclaim.core.flood import Flood
from gridclaim.formats.ambiguity import AmbiguousError
from gridclaim.formats.claim.arena import is_arena_line, parse_arena_line
from gridclaim.formats.claim.unread import MOVES, POSITION_AND_MOVES, is_moves
from gridclaim.formats.flood.labels import unlike_colors
from gridclaim.formats.flood.lines import SHORTEST_UNASKED, is_square_line, parse_square_line
from gridclaim.formats.flood.slips import is_damaged_line
from gridclaim.formats.flood.tatham import is_game_id, parse_game_id
from gridclaim.formats.game import Game
from gridclaim.formats.mistyped import is_mistyped_position, is_size
from gridclaim.formats.position import Position, is_position, parse_position
from gridclaim.formats.syntax.text import (
    CAPITALISED,
    EMPTY,
    KB,
    MARK_TITLE,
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

# Such as "Flood: level 3" or "Flood: 10 boards", which only start like a position.
_HEADING = re.compile(r"[^:]*:\s+(\d+ [^\W\d]{2})?[^\W\d]{2}")
_SMALL_NUMBERS = re.compile(r"[0-9]{1,2}([\s,;]+[0-9]{1,2})*")
_AS_SQUARE = "to read it as a square board"


def is_batch_line(text: str) -> bool:
    return _recognise(text) is not None


def parse_batch(lines: Iterable[Line], form: str | None) -> Iterator[tuple[int, Found]]:
    """Each line's number with its position or its fault. Titles and comments are passed over."""
    content = (line for line in lines if not is_comment(line[1]))
    head: list[Line] = []
    for line, text in content:
        found = _attempt(text, form)
        if not _could_be_title(text, found):
            yield from _damaged(head, found, form)
        elif len(head) < MAX_TITLE_LINES:
            head.append((line, text))
            continue
        else:
            yield from _refused(head)
        yield line, found
        yield from ((line, _attempt(text, form)) for line, text in content)
        return
    if not head:
        raise FormatError(EMPTY)
    # Words with no board under them were no title.
    yield from _refused(head)


def refuse_moves(lines: Iterable[Line]) -> None:
    """A position with only moves under it is no batch, and its answer would not be that of the game."""
    content = (line for line in lines if not is_comment(line[1]))
    line, first = next(content, (0, ""))
    if not is_position(first.lstrip(PADDING)):
        return
    moves = []
    for _, text in content:
        if not is_moves(text) and not _SMALL_NUMBERS.fullmatch(text):
            return
        moves.append(text)
    # One number alone could as well be the position's value.
    if moves and not " ".join(moves).isdigit():
        raise FormatError(POSITION_AND_MOVES, line=line)


def _damaged(head: list[Line], first: Found, form: str | None) -> Iterator[tuple[int, FormatError]]:
    position = first.position if isinstance(first, Game) else first
    for line, text in head:
        if is_damaged_line(recovered(text), position if isinstance(position, Flood) else None):
            fault = _attempt(text, form)
            yield line, _or_title(fault if isinstance(fault, FormatError) else _unknown(text))


def _or_title(fault: FormatError) -> FormatError:
    if isinstance(fault, AmbiguousError):
        return AmbiguousError(f"{fault.doubt}; {MARK_TITLE}", fault.forms, fault.when)
    return FormatError(f"{fault.cause}; {MARK_TITLE}")


def _refused(head: list[Line]) -> Iterator[tuple[int, FormatError]]:
    return ((line, _unknown(text)) for line, text in head)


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
    raise _unknown(text)


def _unknown(text: str) -> FormatError:
    if is_moves(text):
        return FormatError(f"{quoted(text)} looks like moves, which are not played on a position above them")
    if text.isalnum() and not text.isalpha() and not is_size(text) and not is_mistyped_position(text):
        doubt = f"a board on one line has {SHORTEST_UNASKED} cells or more, not {len(text)}"
        return AmbiguousError(doubt, ("lines",), "for smaller square boards")
    return FormatError(f"{quoted(text)} is not a position, a game ID or a board")


def _could_be_title(text: str, found: Found) -> bool:
    if not could_be_title(text) or is_batch_line(text):
        return False
    # With `--format lines` a title can pass for a small board, since any characters do and spaces are dropped.
    has_uneven_words = len({len(word) for word in text.split()}) > 1
    return isinstance(found, GridclaimError) or has_uneven_words or bool(CAPITALISED.match(text))


def _position(text: str) -> Position:
    """A table may have more columns after a position, such as its value."""
    text = recovered(text).lstrip(PADDING).partition("\t")[0]
    # A board of one named colour ends in a comma that belongs to it.
    bare = text.rstrip(PADDING)
    return parse_position(text if text == f"{bare}," and ":1x1:" in text else bare)


def _recognise(text: str) -> Parser | None:
    if len(text) >= SHORTEST_UNASKED and text.isalnum():
        starts_like_move = text[0].isalpha() and text[1].isdigit()  # Spares most boards the full pattern.
        return _moves if starts_like_move and is_moves(text) else parse_square_line
    if is_arena_line(text):
        return parse_arena_line
    if _HEADING.match(text):
        return None
    if is_position(text.lstrip(PADDING)):
        return _position
    if is_game_id(recovered(text)):
        return _game_id
    if not is_square_line(text):
        return None
    return _moves if is_moves(text) else _unasked_square


def _unasked_square(text: str) -> Flood:
    board = parse_square_line(text)
    if strange := unlike_colors(set(board.colors)):
        raise AmbiguousError(f"{quoted(min(strange))} does not look like a colour", ("lines",), _AS_SQUARE)
    return board


def _moves(text: str) -> Flood:
    """A whole game's moves are as long as a board, and may chance to be a square number of characters."""
    if isinstance(_attempt(text, "lines"), Flood):
        raise AmbiguousError(MOVES, ("lines",), _AS_SQUARE)
    raise FormatError(MOVES)


def _game_id(text: str) -> Game:
    return parse_game_id(recovered(text))


_PARSERS: dict[str, Parser] = {
    "position": _position,
    "lines": parse_square_line,
    "tatham": _game_id,
    "arena": parse_arena_line,
}
