"""Starting games, and playing them over a socket."""

from typing import Annotated

from fastapi import APIRouter, Request, WebSocket

from gridclaim.app.access import mark_of
from gridclaim.app.protocol.answers import Choices, Created, Most, OpenRoom, OpenRooms
from gridclaim.app.protocol.requests import NewGame
from gridclaim.app.rooms.game_room import GameMember
from gridclaim.app.rooms.peer import greeted
from gridclaim.app.services import ForAnyone, ForHost, body
from gridclaim.app.views import VIEWS, extended, summary_view
from gridclaim.core.errors import SetupError
from gridclaim.core.state import Board
from gridclaim.engines.players import MAX_LEVEL, MAX_PLAIN_LEVEL
from gridclaim.formats.codecs import parse_board
from gridclaim.play.exchange.links import match_from_query
from gridclaim.play.games import daily_match, kind_of, match_on, new_match
from gridclaim.play.match.match import Match
from gridclaim.play.match.party import Party
from gridclaim.play.match.record import parse_date
from gridclaim.play.match.seats import PLAYER_COLORS
from gridclaim.play.storage import games
from gridclaim.play.storage.games import Listed
from gridclaim.play.storage.rows import HOST, SavedGame

_RESUMABLE_ROOMS = 2

router = APIRouter(prefix="/api")


@router.get("/choices")
async def choices() -> Choices:
    most = extended(
        Most(level=MAX_LEVEL, levelBeyondTwo=MAX_PLAIN_LEVEL), (view.most() for view in VIEWS.values())
    )
    return extended(
        Choices(playerColors=list(PLAYER_COLORS), most=most), (view.choices() for view in VIEWS.values())
    )


@router.post("/games")
async def create(request: Request, services: ForHost, wish: Annotated[NewGame, body(NewGame)]) -> Created:
    # One at a time, or two requests at once would make the daily board twice.
    async with services.creating:
        if wish.daily and (
            started := await services.store.read(games.daily, HOST, parse_date(wish.daily).isoformat())
        ):
            return {"id": started}
        match = _match(wish)
        saved = SavedGame(match, HOST, _party(match, wish, mark_of(request)))
        if wish.replaces:
            services.lobby.create_instead_of(saved, wish.replaces)
        else:
            services.lobby.create(saved)
    await services.store.caught_up()
    return {"id": match.id}


@router.get("/rooms")
async def rooms(request: Request, services: ForAnyone) -> OpenRooms:
    """The visitor's own latest games with friends, and for the lobby's guests those that someone is in."""
    sees_all = services.access.is_host(request) or services.access.is_guest(request)
    mark, found = mark_of(request), list[tuple[Listed, Party]]()
    for game_id, room in services.lobby.rooms.items():
        match, party = room.game.match, room.party
        if party and room.members and not match.is_over and (sees_all or party.seats_of(mark)):
            played = match.last_played.timestamp() if match.last_played else 0
            found.append((Listed(game_id, played, room.game.kind.facts(match)), party))
    live = {listed.id for listed, _ in found}
    seated = await services.store.read(games.seated_in, mark or "", len(live) + _RESUMABLE_ROOMS)
    found += [each for each in seated if each[0].id not in live][:_RESUMABLE_ROOMS]
    found.sort(key=lambda each: -each[0].updated)
    return {"rooms": [_open_room(listed, party, mark) for listed, party in found]}


@router.websocket("/games/{match_id}/socket")
async def play(socket: WebSocket, match_id: str, services: ForAnyone) -> None:
    async with greeted(socket) as peer:
        member = GameMember(peer, mark_of(socket), services.access.is_host(socket))
        await services.lobby.visit(match_id, member, socket.query_params.get("invitation"))


def _match(wish: NewGame) -> Match[Board]:
    if wish.daily:
        return daily_match(parse_date(wish.daily))
    if wish.query is not None:
        return match_from_query(wish.query)
    if wish.position:
        start = parse_board(wish.position)
        return match_on(start, wish.settings(start.game))
    return new_match(wish.settings(wish.game))


def _party(match: Match[Board], wish: NewGame, mark: str | None) -> Party | None:
    """Friends' seats stay open for whoever has the link. The game's maker takes the other people's."""
    friends = {index for index, choice in enumerate(wish.seats) if choice.friend}
    if not friends:
        return None
    if match.state.players == 1:
        raise SetupError(
            f"a game of {kind_of(match).title} has one player; share a link to the board instead"
        )
    people = [index for index, seat in enumerate(match.seats) if seat.level is None]
    return Party({index: None if index in friends else mark for index in people})


def _open_room(listed: Listed, party: Party, mark: str | None) -> OpenRoom:
    return {
        "id": listed.id,
        "invitation": party.invitation,
        "open": len(party.open_seats),
        "seated": bool(party.seats_of(mark)),
        "summary": summary_view(listed.facts),
    }
