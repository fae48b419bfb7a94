"""Starting games, and playing them over a socket."""

from typing import Any

from fastapi import APIRouter, Request, WebSocket

from gridclaim.app.access import visitor_of
from gridclaim.app.commands import carry_out
from gridclaim.app.peer import Peer
from gridclaim.app.room import Member
from gridclaim.app.seating import Seating, mark_of
from gridclaim.app.services import ForAnyone, ForHost, read_json
from gridclaim.core.errors import GridclaimError, SetupError
from gridclaim.core.flood import MAX_COLORS, MAX_SIDE, STARTS, Flood
from gridclaim.core.grid import MAX_SIDE as MAX_CLAIM_SIDE
from gridclaim.engines.players import MAX_LEVEL, MAX_PLAIN_LEVEL
from gridclaim.formats.position import parse_position
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, required
from gridclaim.play import new_game
from gridclaim.play.exchange.links import match_from_query
from gridclaim.play.match.challenge import DIFFICULTIES
from gridclaim.play.match.match import Match
from gridclaim.play.match.record import decode_seat, parse_date
from gridclaim.play.match.seats import PLAYER_COLORS

_RESUMABLE_ROOMS = 2

router = APIRouter(prefix="/api")


@router.get("/choices")
async def choices() -> JsonObject:
    """What the settings of a new game can be."""
    return {
        "floodPresets": new_game.FLOOD_PRESETS,
        "claimPresets": new_game.CLAIM_PRESETS,
        "difficulties": DIFFICULTIES,
        "starts": STARTS,
        "playerColors": PLAYER_COLORS,
        "most": {
            "floodSide": MAX_SIDE,
            "claimSide": MAX_CLAIM_SIDE,
            "colors": MAX_COLORS,
            "level": MAX_LEVEL,
            "levelBeyondTwo": MAX_PLAIN_LEVEL,
        },
    }


@router.post("/games")
async def create(request: Request, services: ForHost) -> JsonObject:
    data = await read_json(request)
    if daily := optional(data, "daily", str):
        day = parse_date(daily)
        if started := services.store.daily(day):
            return {"id": started}
        match: Match[Any] = new_game.daily_match(day)
    elif (query := optional(data, "query", str)) is not None:
        match = match_from_query(query)
    elif position := optional(data, "position", str):
        match = new_game.match_from(parse_position(position), _settings({"game": ""} | data))
    else:
        match = new_game.new_match(_settings(data))
    seating = _seating(match, data, mark_of(visitor_of(request)))
    services.lobby.create(match, seating, optional(data, "replaces", str))
    return {"id": match.id}


@router.get("/rooms")
async def rooms(request: Request, services: ForAnyone) -> JsonObject:
    """The visitor's own latest games with friends, and for the lobby's guests those that someone is in."""
    sees_all = services.access.is_host(request) or services.access.is_guest(request)
    mark, found, resumable = mark_of(visitor_of(request)), [], 0
    for match_id, saved, summary in services.store.unfinished_rooms():
        seating = Seating.from_json(saved)
        is_seated, is_live = bool(seating.seats_of(mark)), match_id in services.lobby.rooms
        resumable += is_seated and not is_live
        if (is_live and (sees_all or is_seated)) or (is_seated and resumable <= _RESUMABLE_ROOMS):
            room = {"id": match_id, "invitation": seating.invitation, "open": len(seating.open_seats)}
            found.append(room | {"seated": is_seated, "summary": vars(summary)})
    return {"rooms": found}


@router.websocket("/games/{match_id}/socket")
async def play(socket: WebSocket, match_id: str, services: ForAnyone) -> None:
    await socket.accept()
    member = Member(Peer(socket), mark_of(visitor_of(socket)), services.access.is_host(socket))
    try:
        with services.lobby.visit(match_id, member, socket.query_params.get("invitation")) as room:
            await member.peer.serve(lambda message: carry_out(message, member, room, services.lobby))
    except GridclaimError as error:
        await member.peer.dismiss(error)


def _settings(data: JsonObject) -> new_game.Settings:
    given: JsonObject = {
        "size": (required(data, "rows", int), required(data, "cols", int))
        if data.keys() & {"rows", "cols"}
        else None,
        "seed": optional(data, "seed", int),
        "colors": optional(data, "colors", int),
        "start": optional(data, "start", str),
        "difficulty": optional(data, "difficulty", str),
        "seats": tuple(map(decode_seat, list_of(data, "seats", dict))) or None,
        "points": optional(data, "points", bool),
    }
    return new_game.Settings(
        required(data, "game", str), **{key: value for key, value in given.items() if value is not None}
    )


def _seating(match: Match[Any], data: JsonObject, host: str | None) -> Seating | None:
    """Seats marked `friend` stay open for whoever has the link; the host takes the other people's."""
    friends = [optional(seat, "friend", bool) for seat in list_of(data, "seats", dict)]
    if not any(friends):
        return None
    if isinstance(match.state, Flood):
        raise SetupError("a game of Flood-It has one player; share a link to the board instead")
    people = [index for index, seat in enumerate(match.seats) if seat.level is None]
    return Seating({index: None if any(friends[index : index + 1]) else host for index in people})
