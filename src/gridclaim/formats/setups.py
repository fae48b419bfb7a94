"""A game's starting state as the `setup` of a record."""

from dataclasses import replace
from enum import Enum
from typing import TypeVar

from gridclaim.core.claim import Claim
from gridclaim.core.cube import Cube, CubeSetup, Direction, Player, Side
from gridclaim.core.errors import FormatError, SetupError, quoted
from gridclaim.core.flood import Flood
from gridclaim.core.state import State
from gridclaim.formats.position import format_bits, format_position, parse_bits, parse_position
from gridclaim.formats.syntax.fields import JsonObject, list_of, required

Named = TypeVar("Named", bound=Enum)


def encode_setup(start: State) -> JsonObject:
    if isinstance(start, Flood):
        return {"position": format_position(start), "colors": list(start.colors)}
    if isinstance(start, Claim):
        setup = {"position": format_position(start), "players": start.players, "turn": start.turn}
        if any(start.selected) or any(start.captured):
            setup["selected"] = [format_bits(mask, len(start.grid.sites)) for mask in start.selected]
            setup["captured"] = [format_bits(mask, len(start.grid.regions)) for mask in start.captured]
        return setup
    if not isinstance(start, Cube) or start.turns:
        raise SetupError("a record starts from a board, or from a cube before its first tick")
    cube = start.setup
    starts = [
        {
            "side": Side(at.side).name.lower(),
            "x": at.x,
            "y": at.y,
            "direction": Direction(at.direction).name.lower(),
        }
        for at in cube.starts
    ]
    return {"sides": cube.sides, "size": cube.size, "ticks": cube.ticks, "away": cube.away, "starts": starts}


def decode_setup(game: str, setup: JsonObject) -> State:
    if game == Cube.game:
        return _cube(setup)
    position = parse_position(required(setup, "position", str))
    if position.game != game:
        raise FormatError(f"the game is {quoted(game)}, but its position is one of {position.game}")
    if isinstance(position, Flood):
        return _with_colors(position, tuple(list_of(setup, "colors", str)) or position.colors)
    sites, regions = len(position.grid.sites), len(position.grid.regions)
    return replace(
        position,
        players=required(setup, "players", int),
        turn=required(setup, "turn", int),
        selected=tuple(parse_bits(bits, sites, "sites") for bits in list_of(setup, "selected", str)),
        captured=tuple(parse_bits(bits, regions, "squares") for bits in list_of(setup, "captured", str)),
    )


def _with_colors(board: Flood, colors: tuple[str, ...]) -> Flood:
    """The board with its full list of colours, some of which it may not show."""
    replace(board, cells=bytes(len(board.cells)), colors=colors)  # Checks the list before it is indexed.
    if unlisted := set(board.colors) - set(colors):
        raise FormatError(f'the board has a colour, {quoted(min(unlisted))}, that "colors" does not list')
    renumbered = [colors.index(label) for label in board.colors]
    return replace(board, cells=bytes(renumbered[cell] for cell in board.cells), colors=colors)


def _cube(setup: JsonObject) -> Cube:
    starts = tuple(
        Player(
            _named(at, "side", Side),
            required(at, "x", int),
            required(at, "y", int),
            _named(at, "direction", Direction),
        )
        for at in list_of(setup, "starts", dict)
    )
    sides, size, ticks, away = (required(setup, key, int) for key in ("sides", "size", "ticks", "away"))
    return Cube(CubeSetup(sides, size=size, ticks=ticks, away=away, starts=starts))


def _named(data: JsonObject, key: str, kind: type[Named]) -> Named:
    name = required(data, key, str)
    if name.upper() not in kind.__members__:
        raise FormatError(f'"{key}" must be one of {", ".join(kind.__members__).lower()}, not {quoted(name)}')
    return kind[name.upper()]
