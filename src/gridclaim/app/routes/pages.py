"""The pages, which are all one document, and the program itself: health, session and exit."""

import io
from pathlib import Path

import segno
from fastapi import APIRouter, Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response

from gridclaim.app.access import VISITOR_COOKIE, matches, visitor_of
from gridclaim.app.protocol.answers import Exited, Health, Session
from gridclaim.app.services import ForAnyone, ForHost
from gridclaim.core.errors import SetupError
from gridclaim.play.cube import rules as cube
from gridclaim.play.games import KINDS
from gridclaim.play.match.party import new_token

STATIC = Path(__file__).parent.parent / "static"
PAGES = ("/", "/play/{match_id}", "/board", "/history", "/help", "/lesson/{name}")

_COOKIE_SECONDS = 400 * 24 * 3600
_LONGEST_QR_TEXT = 300

router = APIRouter()


async def page(request: Request, services: ForAnyone) -> Response:
    """A secret in the address becomes a cookie and leaves the address, so that it is not shared by accident."""
    access = services.access
    given = access.keys.keys() & request.query_params.keys()
    rest = request.url.remove_query_params(list(given)).query
    response = (
        RedirectResponse(request.url.path + (rest and f"?{rest}"), 303)
        if given
        else FileResponse(STATIC / "index.html")
    )
    cookies = {
        access.cookie_for(key): secret
        for key, secret in access.keys.items()
        if matches(request.query_params.get(key), secret) or access.holds_key(request, key)
    }
    for name, value in (cookies | {VISITOR_COOKIE: visitor_of(request) or new_token()}).items():
        response.set_cookie(name, value, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
    return response


for path in PAGES:
    router.get(path)(page)


async def not_found(request: Request, _error: Exception) -> Response:
    if request.url.path.startswith(("/api/", "/static/")):
        return JSONResponse({"error": "There is nothing at this address."}, 404)
    return FileResponse(STATIC / "index.html", 404)


@router.get("/api/health")
async def health() -> Health:
    return {"status": "ok"}


@router.get("/api/session")
async def session(request: Request, services: ForAnyone) -> Session:
    access, is_host = services.access, services.access.is_host(request)
    return {
        "host": is_host,
        "guest": not is_host and access.is_guest(request),
        "lan": access.lan,
        "warning": services.store.warning if is_host else None,
        "games": [
            {"name": kind.name, "title": kind.title, "pitch": kind.pitch, "rules": list(kind.rules)}
            for kind in KINDS.values()
        ],
        "cube": {"name": cube.NAME, "title": cube.TITLE, "pitch": cube.PITCH, "rules": list(cube.RULES)},
    }


@router.get("/api/qr.svg")
async def qr_code(text: str = "") -> Response:
    if not 0 < len(text.encode()) <= _LONGEST_QR_TEXT:
        raise SetupError(f"a QR code holds 1 to {_LONGEST_QR_TEXT} bytes")
    picture = io.BytesIO()
    segno.make_qr(text, mask=0).save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/api/exit")
async def exit_program(services: ForHost) -> Exited:
    for room in services.lobby.rooms.values():
        room.tell({"type": "stopping"})
    services.cube.tell({"type": "stopping"})
    is_saved = await services.store.flush()
    services.stop()
    return {"saved": is_saved}
