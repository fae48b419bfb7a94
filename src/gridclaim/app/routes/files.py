"""Open, export and share."""

import asyncio

from fastapi import APIRouter, Request
from starlette.responses import Response

from gridclaim.app.services import ForHost, read_body
from gridclaim.core.errors import SetupError
from gridclaim.formats.reader import FORMATS, MAX_ARCHIVE
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.exchange.files import export_archive, export_forms, export_match, open_matches
from gridclaim.play.exchange.links import board_query
from gridclaim.play.new_game import require_playable

router = APIRouter(prefix="/api")


@router.get("/files/forms")
async def forms() -> JsonObject:
    return {"forms": FORMATS}


@router.post("/files")
async def open_file(
    request: Request, services: ForHost, name: str = "the file", form: str = ""
) -> JsonObject:
    """The body is the file. A fault anywhere in it opens nothing."""
    data = await read_body(request, MAX_ARCHIVE)
    matches = await asyncio.to_thread(open_matches, data, name, form or None)
    if not matches:
        raise SetupError("there are no games in that file")
    for match in matches:
        require_playable(match.start)
    # An archive lists the latest game first, and so should the history.
    for match in reversed(matches):
        services.store.add(match)
        await asyncio.sleep(0)  # Games in progress go on meanwhile.
    return {"ids": [match.id for match in matches]}


@router.get("/games/{match_id}/share")
async def share(match_id: str, services: ForHost) -> JsonObject:
    """The query of a link that holds the board, and the files that the game can be written as."""
    match = services.lobby.match(match_id)
    return {"query": board_query(match), "forms": export_forms(match)}


@router.get("/games/{match_id}/file")
async def export(match_id: str, services: ForHost, form: str = "json") -> Response:
    file = export_match(services.lobby.match(match_id), form)
    return download(file.name, file.media_type, file.text)


@router.get("/archive")
async def archive(services: ForHost) -> Response:
    matches = []
    for match in services.store.all_games():
        matches.append(match)
        await asyncio.sleep(0)
    return download("gridclaim-games.json", "application/json", export_archive(matches))


def download(name: str, media_type: str, text: str) -> Response:
    return Response(
        text, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )
