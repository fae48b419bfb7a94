"""What the routes of one running app share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection, Request

from gridclaim.app.access import Access
from gridclaim.app.limits import MAX_REQUEST_BYTES, LimitError
from gridclaim.app.lobby import Lobby
from gridclaim.engines.worker.process import Worker
from gridclaim.formats.syntax.fields import JsonObject, parse_object
from gridclaim.play.storage.store import Store


@dataclass(frozen=True)
class Services:
    access: Access
    store: Store
    worker: Worker
    lobby: Lobby
    stop: Callable[[], None]


# Routes and dependencies are all `async`: FastAPI would run plain functions on other threads.
async def _for_anyone(connection: HTTPConnection) -> Services:
    services: Services = connection.app.state.services
    return services


async def _for_the_host(connection: HTTPConnection) -> Services:
    services = await _for_anyone(connection)
    services.access.require_host(connection)
    return services


ForAnyone = Annotated[Services, Depends(_for_anyone)]
ForHost = Annotated[Services, Depends(_for_the_host)]


async def read_body(request: Request, most: int) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most:
            raise LimitError(f"this request may have {most // 1024:,} KB at most")
    return bytes(body)


async def read_json(request: Request) -> JsonObject:
    return parse_object(await read_body(request, MAX_REQUEST_BYTES))
