"""`arena`: a game of Dots or Boxes as the arena reports it, which is a position and the sites played from it."""

import re

from gridclaim.core.claim import CLAIM_GAMES, Claim
from gridclaim.core.errors import FormatError, MoveError, quoted
from gridclaim.formats.game import Game
from gridclaim.formats.position import is_position, parse_position
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, parse_object, required

SIDES = ("a", "b")

_GAME = re.compile(rf'"game":\s*"\s*({"|".join(CLAIM_GAMES)})\s*:', re.IGNORECASE)
# The first player's name follows, which tells the line from a record of the cube.
_CUBE_GAME = re.compile(r'"game":\s*"\s*cube[^"]*",\s*"a":', re.IGNORECASE)


def is_arena_line(text: str) -> bool:
    return text.startswith("{") and text.endswith("}") and bool(_GAME.search(text) or _CUBE_GAME.search(text))


def is_arena_game(data: JsonObject) -> bool:
    return "format" not in data and isinstance(game := data.get("game"), str) and is_position(game)


def parse_arena_line(text: str) -> Game:
    if _CUBE_GAME.search(text):
        raise FormatError(
            "of the arena's games only Dots and Boxes can be opened, and this is one of the cube"
        )
    try:
        data = parse_object(text)
    except FormatError as error:
        raise FormatError(error.cause) from None  # Its line is that within the text, not within the file.
    return parse_arena_game(data)


def parse_arena_game(data: JsonObject) -> Game:
    if "results" in data:
        raise FormatError(
            'this is the report of a match; give games from its "results", or the --output file'
        )
    start = parse_position(game := required(data, "game", str))
    if not isinstance(start, Claim):
        raise FormatError(f"the arena plays Dots and Boxes, not {quoted(game)}")
    position, moves = start, []
    for number, site in enumerate(list_of(data, "moves", int), 1):
        try:
            position = position.play(site)
        except MoveError as error:
            raise FormatError(f"move {number}: {error}") from None
        moves.append(start.spell(site))
    return Game(start, position, tuple(moves), names=_names(data))


def first_side(data: JsonObject) -> int:
    if (first := required(data, "first", str)) not in SIDES:
        raise FormatError(f'"first" must be "a" or "b", not {quoted(first)}')
    return SIDES.index(first)


def _names(data: JsonObject) -> tuple[str, ...]:
    """In the order of play. The letter tells two players apart when their commands are alike."""
    if "first" not in data:
        return ()
    names = [f"{side.upper()} {optional(data, side, str) or ''}" for side in SIDES]
    first = first_side(data)
    return names[first], names[1 - first]
