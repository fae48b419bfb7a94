"""What a page may ask of the cube, and who may ask it."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from gridclaim.app.access import ForbiddenError
from gridclaim.app.cube.room import CubeRoom, Member, Role
from gridclaim.core.errors import FormatError, IllegalMoveError, quoted, require_whole
from gridclaim.formats.syntax.fields import JsonObject, optional, required
from gridclaim.hardware.controls import Button, Control
from gridclaim.play.cube.loop import CubeLoop, Phase

_SHARED_KEYS = "keys"
_CONTROLS = (_SHARED_KEYS, "WASD", "arrows", "touch", *(f"gamepad {number}" for number in range(1, 5)))


class _Request(NamedTuple):
    message: JsonObject
    member: Member
    room: CubeRoom
    loop: CubeLoop


def carry_out(message: JsonObject, member: Member, room: CubeRoom) -> None:
    name = _one_of(message, "do", (*_FOR_PLAYERS, *_FOR_THE_HOST))
    if member.role == Role.SPECTATOR and name != "leave":
        raise ForbiddenError("you are watching; ask the host for a player's link")
    if name in _FOR_THE_HOST and member.role != Role.HOST:
        raise ForbiddenError("only the host can do that")
    with room.driver.locked() as loop:
        (_FOR_PLAYERS | _FOR_THE_HOST)[name](_Request(message, member, room, loop))


def _one_of(message: JsonObject, key: str, allowed: tuple[str, ...]) -> str:
    if (value := required(message, key, str)) not in allowed:
        raise FormatError(f'"{key}" must be one of {", ".join(allowed)}, not {quoted(value)}')
    return value


def _control(member: Member, name: str, player: int | None = None) -> Control:
    return Control(f"{member.name} {name}", player, member.name, steers=name != _SHARED_KEYS)


def _wanted_player(message: JsonObject) -> int | None:
    player = optional(message, "player", int)
    return None if player is None else require_whole("the player", player, 0, 1)


def _press(request: _Request) -> None:
    message = request.message
    control = _control(request.member, _one_of(message, "control", _CONTROLS), _wanted_player(message))
    request.loop.press(control, Button(_one_of(message, "button", tuple(Button))))


def _start(request: _Request) -> None:
    """`player` is the seat that the sender would like."""
    message, member, room, loop = request
    against, player = _one_of(message, "against", ("computer", "keyboard", "friend")), _wanted_player(message)
    _require_free_cube(request)
    controls = [_control(member, _SHARED_KEYS, player)]
    if against == "keyboard":
        controls = [_control(member, "WASD", player), _control(member, "arrows")]
    elif against == "friend":
        friends = [each for each in room.present if each is not member and each.role != Role.SPECTATOR]
        if not friends:
            raise IllegalMoveError("no friend is here to play; invite one first")
        controls.append(_control(friends[0], _SHARED_KEYS))
    loop.start(controls)


def _rematch(request: _Request) -> None:
    _require_free_cube(request)
    request.loop.rematch()


def _require_free_cube(request: _Request) -> None:
    if request.member.role != Role.HOST and request.loop.phase not in (Phase.IDLE, Phase.RESULT):
        raise ForbiddenError("the cube is busy; wait for this game to end")


def _pause(request: _Request) -> None:
    message, member, _, loop = request
    if member.role != Role.HOST and not loop.seating.players_held_by(member.name):
        raise ForbiddenError("only the players of this game can pause it")
    if required(message, "paused", bool):
        loop.pause()
    else:
        loop.resume()


def _configure(request: _Request) -> None:
    message, options = request.message, request.loop.options
    kinds = {"level": int, "speed": float, "brightness": float}
    changes: JsonObject = {key: required(message, key, kind) for key, kind in kinds.items() if key in message}
    if "sides" in message:
        changes["setup"] = replace(options.setup, sides=required(message, "sides", int), starts=())
    request.loop.configure(replace(options, **changes))


def _replay(request: _Request) -> None:
    if request.loop.finished is None:
        raise IllegalMoveError("no game has been finished yet")
    request.loop.replay(request.loop.finished)


_Commands = dict[str, Callable[[_Request], None]]

_FOR_PLAYERS: _Commands = {
    "press": _press,
    "start": _start,
    "rematch": _rematch,
    "pause": _pause,
    "leave": lambda request: request.loop.leave(request.member.name),
}
_FOR_THE_HOST: _Commands = {
    "configure": _configure,
    "replay": _replay,
    "stop": lambda request: request.loop.stop(),
    "test": lambda request: request.loop.show_test_pattern(),
}
