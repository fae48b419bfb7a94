"""The host's saved games: what to resume, the list, and statistics."""

import contextlib

from fastapi import APIRouter

from gridclaim.app.services import ForHost, Services
from gridclaim.app.views import board_view
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.demo import demonstration
from gridclaim.play.match.record import parse_date
from gridclaim.play.new_game import TURN_BASED_GAMES
from gridclaim.play.storage import statistics
from gridclaim.play.storage.database import StoreError
from gridclaim.play.summary import summarise

_PAGE = 50

router = APIRouter(prefix="/api")


@router.get("/home")
async def home(today: str, services: ForHost) -> JsonObject:
    """`today` is the browser's calendar date, which a headless server may not share."""
    games = [listed.summary for listed in services.store.listing()]
    return {
        "streak": vars(statistics.streak(games, parse_date(today))),
        "games": {game: _card(game, services) for game in TURN_BASED_GAMES},
    }


@router.get("/games")
async def listing(services: ForHost, skip: int = 0) -> JsonObject:
    found = list(services.store.listing(min(max(skip, 0), 2**31), _PAGE + 1))
    games = [vars(listed) | {"summary": vars(listed.summary)} for listed in found[:_PAGE]]
    return {"games": games, "more": len(found) > _PAGE}


@router.delete("/games/{match_id}")
async def delete(match_id: str, services: ForHost) -> JsonObject:
    services.lobby.delete(match_id)
    return {}


@router.get("/statistics")
async def figures(today: str, services: ForHost) -> JsonObject:
    games = [listed.summary for listed in services.store.listing()]
    return {
        "finished": {
            name: sum(game.game == name and game.result is not None and not game.practice for game in games)
            for name in TURN_BASED_GAMES
        },
        "streak": vars(statistics.streak(games, parse_date(today))),
        "bests": list(map(vars, statistics.flood_bests(games))),
        "against": list(map(vars, statistics.against_computer(games))),
    }


def _card(game: str, services: Services) -> JsonObject:
    """The game to resume, or else a short one that plays itself."""
    with contextlib.suppress(StoreError):
        if match_id := services.store.latest_unfinished(game):
            match = services.lobby.match(match_id)
            resume = {"id": match_id, "summary": vars(summarise(match))}
            return {"resume": resume, "seats": list(map(vars, match.seats)), "boards": [board_view(match)]}
    match = demonstration(game)
    boards = [board_view(match, played) for played in range(len(match.states))]
    return {"resume": None, "seats": list(map(vars, match.seats)), "boards": boards}
