"""Open, export and share."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from itertools import islice

from fastapi import APIRouter, Request
from starlette.responses import Response, StreamingResponse

from gridclaim.app.protocol.answers import FileForms, Imported, Shareable, Transfers
from gridclaim.app.services import ForHost, read_body
from gridclaim.core.errors import SetupError
from gridclaim.formats.reader import FORMATS, MAX_ARCHIVE
from gridclaim.play.exchange.exports import RECORD, board_to_play, export_forms, export_match
from gridclaim.play.exchange.inspection import Upload
from gridclaim.play.exchange.links import board_query
from gridclaim.play.exchange.transfers import Progress, export_all, import_file
from gridclaim.play.match.archive import archive_lines, export_archive
from gridclaim.play.storage.rows import HOST

_LINES_AT_A_TIME = 200

router = APIRouter(prefix="/api")


@router.get("/files/forms")
async def forms() -> FileForms:
    return {"forms": list(FORMATS)}


@router.post("/files")
async def open_file(request: Request, services: ForHost, name: str = "the file", form: str = "") -> Imported:
    """The body is the file. A fault anywhere in it opens nothing."""
    data = await read_body(request, MAX_ARCHIVE)
    upload = Upload(data, name, form or None, HOST, await services.store.tag_of(HOST))
    with _shown(services.imports, Progress("checking")) as progress:
        async with services.importing:
            added = await import_file(services.store, upload, progress)
    if not added:
        raise SetupError("there are no games in that file")
    return {"ids": [each.id for each in added], "added": sum(each.is_new for each in added)}


@router.get("/transfers")
async def transfers(services: ForHost) -> Transfers:
    """How far an import or an export has come, while it runs."""
    return {"importing": next(iter(services.imports), None), "exporting": next(iter(services.exports), None)}


@router.get("/games/{match_id}/share")
async def share(match_id: str, services: ForHost) -> Shareable:
    match = await services.lobby.match(match_id)
    return {"query": board_query(match), "forms": export_forms(match)}


@router.get("/games/{match_id}/file")
async def export(match_id: str, services: ForHost, form: str = RECORD) -> Response:
    """A position is a board to play, and a record a game to look at."""
    match, tag = await services.lobby.match(match_id), await services.store.tag_of(HOST)
    file = await asyncio.to_thread(
        export_match, board_to_play(match) if form == "position" else match, form, played_by=tag
    )
    return Response(file.text, media_type=file.media_type, headers=attachment(file.name))


@router.get("/archive")
async def archive(services: ForHost, game: str | None = None) -> Response:
    """A backup of every game, or of one. Whoever imports it takes its results as their own."""
    if game is not None:
        match = await services.lobby.match(game)
        name = f"gridclaim-{match.start.game}-{match.id[:6]}.json"
        return Response(export_archive([match]), media_type="application/json", headers=attachment(name))
    with _shown(services.exports, Progress("gathering")) as progress:
        records, length = await export_all(services.store, HOST, progress)
    headers = attachment("gridclaim-games.json") | {"Content-Length": str(length)}
    return StreamingResponse(
        _in_pieces(archive_lines(records)), media_type="application/json", headers=headers
    )


def attachment(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


@contextlib.contextmanager
def _shown(running: list[Progress], progress: Progress) -> Iterator[Progress]:
    running.append(progress)
    try:
        yield progress
    finally:
        running.remove(progress)


async def _in_pieces(lines: Iterator[str]) -> AsyncIterator[str]:
    while piece := "".join(islice(lines, _LINES_AT_A_TIME)):
        yield piece
        await asyncio.sleep(0)
