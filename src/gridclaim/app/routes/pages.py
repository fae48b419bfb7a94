"""The pages, which are all one document, and the program itself: health, session and exit."""

import io
import json
from pathlib import Path

import segno
from fastapi import APIRouter, Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response

from gridclaim.app.access import GUEST_COOKIE, HOST_COOKIE, VISITOR_COOKIE, matches, new_token, visitor_of
from gridclaim.app.services import ForAnyone, ForHost
from gridclaim.core.errors import SetupError
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.words import TITLES

STATIC = Path(__file__).parent.parent / "static"
PAGES = ("/", "/play/{match_id}", "/board", "/history", "/help", "/lesson/{name}")

_COOKIE_SECONDS = 400 * 24 * 3600
_LONGEST_QR_TEXT = 300
_PITCHES = {
    "flood": "One colour, against a proved par",
    "dots": "The fourth corner takes the square",
    "boxes": "The pencil-and-paper classic",
    "cube": "Enclose land, in real time",
}

router = APIRouter()


async def page(request: Request, services: ForAnyone) -> Response:
    """A secret in the address becomes a cookie and leaves the address, so that it is not shared by accident."""
    access = services.access
    keys = {"host": (HOST_COOKIE, access.host_secret), "guest": (GUEST_COOKIE, access.guest_key)}
    given = keys.keys() & request.query_params.keys()
    rest = request.url.remove_query_params(list(given)).query
    response = (
        RedirectResponse(request.url.path + (rest and f"?{rest}"), 303)
        if given
        else FileResponse(STATIC / "index.html")
    )
    cookies = dict(keys[name] for name in given if matches(request.query_params[name], keys[name][1]))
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
async def health() -> JsonObject:
    return {"status": "ok"}


@router.get("/api/session")
async def session(request: Request, services: ForAnyone) -> JsonObject:
    access, rules = services.access, json.loads((STATIC / "rules.json").read_bytes())
    *games, cube = (
        {"name": name, "title": title, "pitch": _PITCHES[name], "rules": rules[name]}
        for name, title in TITLES.items()
    )
    common = {"games": games, "cube": cube}
    if not access.is_host(request):
        return common | {"host": False, "guest": access.is_guest(request), "lan": True, "warning": None}
    return common | {"host": True, "guest": False, "lan": access.lan, "warning": services.store.warning}


@router.get("/api/qr.svg")
async def qr_code(text: str = "") -> Response:
    if not 0 < len(text.encode()) <= _LONGEST_QR_TEXT:
        raise SetupError(f"a QR code holds 1 to {_LONGEST_QR_TEXT} bytes")
    picture = io.BytesIO()
    segno.make_qr(text, mask=0).save(picture, kind="svg", light="white", omitsize=True)
    return Response(picture.getvalue(), media_type="image/svg+xml")


@router.post("/api/exit")
async def exit_program(request: Request, services: ForHost) -> JsonObject:
    at_tables = [member.peer for room in services.lobby.rooms.values() for member in room.members]
    for peer in (*at_tables, *(peer for member in request.app.state.cube.present for peer in member.peers)):
        peer.send({"type": "stopping"})
    services.stop()
    return {
        "saved": not any(room.table.warning for room in services.lobby.rooms.values())
        and not services.store.warning
    }
