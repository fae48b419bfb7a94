"""A player's saved games: what to resume, the list, and statistics."""

import contextlib
from functools import cache

from fastapi import APIRouter

from gridclaim.app.protocol.answers import Card, Figures, HistoryLine, HistoryPage, Home, Nothing
from gridclaim.app.services import ForHost, Services
from gridclaim.app.views import VIEWS, board_view, extended, summary_view
from gridclaim.play.games import KINDS
from gridclaim.play.match.record import parse_date
from gridclaim.play.storage import games
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.rows import HOST
from gridclaim.play.storage.statistics import statistics, streak

_PAGE = 50

router = APIRouter(prefix="/api")


@router.get("/home")
async def home(today: str, services: ForHost) -> Home:
    """`today` is the browser's calendar date, which a headless server may not share."""
    return {
        "streak": await services.store.read(streak, HOST, parse_date(today)),
        "games": {game: await _card(game, services) for game in KINDS},
    }


@router.get("/games")
async def listing(services: ForHost, skip: int = 0) -> HistoryPage:
    found = await services.store.read(games.listing, HOST, min(max(skip, 0), 2**31), _PAGE + 1)
    lines = [
        HistoryLine(id=each.id, updated=each.updated, summary=summary_view(each.facts)) for each in found
    ]
    return {"games": lines[:_PAGE], "more": len(lines) > _PAGE}


@router.delete("/games/{match_id}")
async def delete(match_id: str, services: ForHost) -> Nothing:
    await services.lobby.delete(match_id, HOST)
    return {}


@router.get("/statistics")
async def figures(today: str, services: ForHost) -> Figures:
    found = await services.store.read(statistics, HOST, parse_date(today))
    shared = Figures(
        finished={game: found.finished[game] for game in KINDS}, streak=found.streak, against=found.against
    )
    own = (VIEWS[game].figures([best for best in found.bests if best.facts.game == game]) for game in KINDS)
    return extended(shared, own)


async def _card(game: str, services: Services) -> Card:
    with contextlib.suppress(StoreError):
        if match_id := await services.store.read(games.latest_unfinished, HOST, game):
            match = await services.lobby.match(match_id)
            return {
                "resume": {"id": match_id, "summary": summary_view(KINDS[game].facts(match))},
                "seats": list(match.seats),
                "boards": [board_view(match)],
            }
    return _demonstration(game)


@cache
def _demonstration(game: str) -> Card:
    match = KINDS[game].demonstration
    boards = [board_view(match, played) for played in range(len(match.states))]
    return {"resume": None, "seats": list(match.seats), "boards": boards}
