"""Ending a game off the board: resigning, a draw, calling it off, and claiming one that was abandoned."""

import math
import time

from gridclaim.app import limits
from gridclaim.app.protocol import commands as c
from gridclaim.app.protocol.messages import WayOut
from gridclaim.app.rooms.audience import Permission
from gridclaim.app.rooms.dispatch import command
from gridclaim.app.rooms.game_room import GameMember, GameRoom
from gridclaim.core.errors import IllegalMoveError
from gridclaim.play.match.ending import Reason
from gridclaim.play.words import counted

_CONDITIONS: dict[WayOut, str] = {
    "resign": "only a game of two that is under way can be resigned",
    "draw": "only two people in a game that is under way can agree a draw",
    "callOff": "only a game with friends can be called off, and only until both sides have moved",
    "claim": "a game can be claimed only when it is the turn of an opponent who is away",
}


@command(GameRoom, c.Resign, Permission.PLAYER)
def _resign(room: GameRoom, member: GameMember, _: c.Resign) -> None:
    """At one screen, the player to move resigns."""
    _require(room, member, "resign")
    room.game.end(Reason.RESIGNED, [1 - _seat_of(room, member)])


@command(GameRoom, c.OfferDraw, Permission.PLAYER)
def _draw(room: GameRoom, member: GameMember, _: c.OfferDraw) -> None:
    _require(room, member, "draw")
    room.propose(member, _seat_of(room, member), None)


@command(GameRoom, c.CallOff, Permission.ANYONE)
def _call_off(room: GameRoom, member: GameMember, _: c.CallOff) -> None:
    if not room.may_withdraw(member):
        room.require(member, Permission.PLAYER, "")
    _require(room, member, "callOff")
    room.neighbours.withdraw(room, "this game has been called off")


@command(GameRoom, c.ClaimWin, Permission.PLAYER)
def _claim(room: GameRoom, member: GameMember, _: c.ClaimWin) -> None:
    _require(room, member, "claim")
    assert room.party
    game, absent = room.game, room.game.match.state.turn
    idle = time.time() - room.party.moved
    if game.match.clocks or game.saved.event:
        wait = limits.CLAIM_AFTER_MINUTES * 60 - min(idle, room.seconds_away(absent))
    else:
        wait = limits.CLAIM_AFTER_DAYS * 86_400 - idle
    if wait > 0:
        span = (
            counted(math.ceil(wait / 3600), "hour")
            if wait > 3600
            else counted(math.ceil(wait / 60), "minute")
        )
        raise IllegalMoveError(
            f"if {game.match.seats[absent].name} does not come back, you can claim it in {span}"
        )
    game.end(Reason.ABANDONED, [1 - absent])


def _require(room: GameRoom, member: GameMember, way: WayOut) -> None:
    if way not in room.ways_out(member):
        raise IllegalMoveError("the game is over" if room.game.match.ending else _CONDITIONS[way])


def _seat_of(room: GameRoom, member: GameMember) -> int:
    seats, turn = room.seats_of(member), room.game.match.state.turn
    return turn if turn in seats else min(seats)
