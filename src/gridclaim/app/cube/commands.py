"""What a page may ask of the cube."""

from dataclasses import replace

from gridclaim.app.access import ForbiddenError
from gridclaim.app.cube.room import CubeMember, CubeRoom
from gridclaim.app.protocol import commands as c
from gridclaim.app.rooms.audience import Permission
from gridclaim.app.rooms.dispatch import command
from gridclaim.core.errors import IllegalMoveError, require_whole
from gridclaim.hardware.controls import Button, Control
from gridclaim.play.cube.loop import CubeLoop, Phase

_SHARED_KEYS = "keys"


@command(CubeRoom, c.Press, Permission.PLAYER)
def _press(room: CubeRoom, member: CubeMember, message: c.Press) -> None:
    room.driver.press(_control(member, message.control, message.player), Button(message.button))


@command(CubeRoom, c.StartCube, Permission.PLAYER)
def _start(room: CubeRoom, member: CubeMember, message: c.StartCube) -> None:
    with room.driver.locked() as loop:
        _require_free_cube(member, loop)
        controls = [_control(member, _SHARED_KEYS, message.player)]
        if message.against == "keyboard":
            controls = [_control(member, "WASD", message.player), _control(member, "arrows")]
        elif message.against == "friend":
            friends = [each for each in room.members if each.name != member.name and room.is_player(each)]
            if not friends:
                raise IllegalMoveError("no friend is here to play; invite one first")
            controls.append(_control(friends[0], _SHARED_KEYS))
        loop.start(controls)


@command(CubeRoom, c.Rematch, Permission.PLAYER)
def _rematch(room: CubeRoom, member: CubeMember, _: c.Rematch) -> None:
    with room.driver.locked() as loop:
        _require_free_cube(member, loop)
        loop.rematch()


@command(CubeRoom, c.Pause, Permission.PLAYER)
def _pause(room: CubeRoom, member: CubeMember, message: c.Pause) -> None:
    with room.driver.locked() as loop:
        if not member.is_host and not loop.seating.players_held_by(member.name):
            raise ForbiddenError("only the players of this game can pause it")
        loop.pause() if message.paused else loop.resume()


@command(CubeRoom, c.Leave, Permission.ANYONE)
def _leave(room: CubeRoom, member: CubeMember, _: c.Leave) -> None:
    with room.driver.locked() as loop:
        loop.leave(member.name)


@command(CubeRoom, c.Configure, Permission.HOST)
def _configure(room: CubeRoom, _member: CubeMember, message: c.Configure) -> None:
    changes = message.model_dump(include={"level", "speed", "brightness"}, exclude_none=True)
    with room.driver.locked() as loop:
        if message.sides is not None:
            changes["setup"] = replace(loop.options.setup, sides=message.sides, starts=())
        loop.configure(replace(loop.options, **changes))


@command(CubeRoom, c.Replay, Permission.HOST)
def _replay(room: CubeRoom, _member: CubeMember, _: c.Replay) -> None:
    with room.driver.locked() as loop:
        if loop.finished is None:
            raise IllegalMoveError("no game has been finished yet")
        loop.replay(loop.finished)


@command(CubeRoom, c.StopCube, Permission.HOST)
def _stop(room: CubeRoom, _member: CubeMember, _: c.StopCube) -> None:
    with room.driver.locked() as loop:
        loop.stop()


@command(CubeRoom, c.ShowTestPattern, Permission.HOST)
def _test(room: CubeRoom, _member: CubeMember, _: c.ShowTestPattern) -> None:
    with room.driver.locked() as loop:
        loop.show_test_pattern()


def _control(member: CubeMember, name: str, player: int | None = None) -> Control:
    wanted = None if player is None else require_whole("the player", player, 0, 1)
    return Control(f"{member.name} {name}", wanted, member.name, steers=name != _SHARED_KEYS)


def _require_free_cube(member: CubeMember, loop: CubeLoop) -> None:
    if not member.is_host and loop.phase not in (Phase.IDLE, Phase.RESULT):
        raise ForbiddenError("the cube is busy; wait for this game to end")
