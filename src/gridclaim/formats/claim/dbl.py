"""`ksquares` and `dabble`: two programs' `.dbl` files of Boxes, which share a syntax but not a meaning."""

import re
from collections.abc import Sequence

from gridclaim.core.claim import Boxes, Claim, set_bits
from gridclaim.core.errors import FormatError, quoted
from gridclaim.core.grid import Dot
from gridclaim.formats.ambiguity import AmbiguousError
from gridclaim.formats.game import Game, on_line
from gridclaim.formats.syntax.text import PADDING, Line, recovered, without_title

# Every Dabble file is also legal in KSquares, so the files that we write say which they are.
_OWN_MARK = "# format: ksquares"

_GAP = f"[{PADDING}]"
_POINT = rf"\({_GAP}*([0-9]{{1,6}}){_GAP}+([0-9]{{1,6}}){_GAP}*\)"
_MOVE = re.compile(rf"{_POINT}[{PADDING}\u2013\u2014-]*{_POINT}")
_HEADER = re.compile(rf"([0-9]{{1,6}})(?:{_GAP}+|\s*[xX×]\s*)([0-9]{{1,6}})")


def is_dbl_line(text: str) -> bool:
    return text == _OWN_MARK or bool(_MOVE.match(text.strip(PADDING)))


def is_dbl_header(text: str) -> bool:
    return bool(_HEADER.fullmatch(_content(text)))


def parse_dbl(lines: Sequence[Line], form: str | None) -> Game:
    """With no `form`, the one reading that is legal."""
    content = [(line, kept) for line, text in lines if (kept := _content(text))]
    header = next((index for index, (_, text) in enumerate(content) if is_dbl_header(text)), 0)
    content = without_title(content[: header + 1])[:-1] + content[header:]
    if not content:
        raise FormatError("there is no board size in it")
    if form or any(text == _OWN_MARK for _, text in lines):
        return _replay(content, is_dabble=form == "dabble")
    games, errors = [], []
    for is_dabble in (False, True):
        try:
            games.append(_replay(content, is_dabble=is_dabble))
        except FormatError as error:
            errors.append(error)
    if not errors:
        raise AmbiguousError(
            "KSquares and Dabble would read this as different boards", ("ksquares", "dabble")
        )
    if not games:
        raise max(errors, key=lambda error: error.line or 0)
    return games[0]


def suits_ksquares(start: Claim) -> bool:
    return isinstance(start, Boxes) and start.players == 2 and not start.points


def format_ksquares(start: Claim, moves: Sequence[str]) -> str:
    """The format has only moves, so edges that the game started with become its first ones."""
    sites = [*set_bits(start.taken), *map(start.grid.site, moves)]
    edges = [" - ".join(f"({col}, {row})" for row, col in start.grid.sites[site]) for site in sites]
    return "\n".join([f"{start.cols},{start.rows}", *edges, _OWN_MARK])


def _content(text: str) -> str:
    return recovered(text).partition("#")[0].strip(PADDING)


def _replay(lines: list[Line], *, is_dabble: bool) -> Game:
    (line, text), *rest = lines
    with on_line(line):
        size = _HEADER.fullmatch(text)
        if not size:
            raise FormatError(
                f"the file must start with a width and a height, such as 5,5, not {quoted(text)}"
            )
        position = start = Boxes(int(size[2]) - is_dabble, int(size[1]) - is_dabble)
    free = {dots: site for site, dots in enumerate(start.grid.sites)}
    moves = []
    for line, text in rest:
        with on_line(line):
            dots = _dots(text, is_dabble)
            if dots not in free:
                cause = "is drawn twice" if dots in start.grid.sites else "is no edge of this board"
                raise FormatError(f"{quoted(text)} {cause}")
        moves.append(start.grid.names[free[dots]])
        position = position.play(free.pop(dots))
    return Game(start, position, tuple(moves))


def _dots(text: str, is_dabble: bool) -> tuple[Dot, ...]:
    match = _MOVE.fullmatch(text)
    if not match:
        raise FormatError(f"a move is like (0, 1) - (1, 1), not {quoted(text)}")
    x1, y1, x2, y2 = map(int, match.groups())
    (top, left), (bottom, right) = sorted([(y1, x1), (y2, x2)])
    if is_dabble:
        # Dabble names the two squares that an edge parts, counting from those outside the board.
        return (bottom - 1, right - 1), (top, left)
    return (top, left), (bottom, right)
