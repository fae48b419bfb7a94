"""The cube's pages, its sockets, and the host's links to them."""

from fastapi import APIRouter, Request, WebSocket
from starlette.requests import HTTPConnection
from starlette.responses import Response

from gridclaim.app.access import ForbiddenError, matches, visitor_of
from gridclaim.app.cube.commands import carry_out
from gridclaim.app.cube.room import CubeRoom, Role
from gridclaim.app.peer import Peer
from gridclaim.app.routes.files import download
from gridclaim.app.routes.pages import page
from gridclaim.app.services import ForAnyone, ForHost, Services
from gridclaim.core.errors import GridclaimError
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.storage.store import UnknownGameError

router = APIRouter()
router.get("/cube")(page)
router.get("/cube/pad")(page)


@router.get("/api/cube/invitations")
async def invitations(request: Request, services: ForHost) -> JsonObject:
    return _room(request).links(services.access.address)


@router.get("/api/cube/record")
async def record(request: Request, _: ForHost) -> Response:
    """The latest finished game."""
    with _room(request).driver.locked() as loop:
        match = loop.finished
    if match is None:
        raise UnknownGameError("no game of the cube has been finished yet")
    return download(f"cube-{match.id[:8]}.json", "application/json", match.to_json())


@router.websocket("/api/cube/screen")
async def screen(socket: WebSocket, services: ForAnyone) -> None:
    await _visit(socket, services, is_pad=False)


@router.websocket("/api/cube/pad")
async def pad(socket: WebSocket, services: ForAnyone) -> None:
    await _visit(socket, services, is_pad=True)


def _room(connection: HTTPConnection) -> CubeRoom:
    room: CubeRoom = connection.app.state.cube
    return room


async def _visit(socket: WebSocket, services: Services, *, is_pad: bool) -> None:
    await socket.accept()
    peer, room = Peer(socket), _room(socket)
    try:
        role = _role(socket, services, room)
        if (token := visitor_of(socket)) is None:
            raise ForbiddenError("the cube needs cookies, to keep your seat; allow them and reload")
        with room.visit(peer, token, role, is_pad=is_pad) as member:
            await peer.serve(lambda message: carry_out(message, member, room))
    except GridclaimError as error:
        await peer.dismiss(error)


def _role(socket: WebSocket, services: Services, room: CubeRoom) -> Role:
    """An invitation decides, even in the host's own browser."""
    if (invitation := socket.query_params.get("invitation")) is not None:
        for role, key in room.keys.items():
            if matches(invitation, key):
                return role
    elif services.access.is_host(socket):
        return Role.HOST
    elif services.access.is_guest(socket):
        return Role.PLAYER
    raise ForbiddenError("that is no invitation to this cube; ask the host for the link or the QR code")
