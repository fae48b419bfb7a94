"""What the routes of one running app share."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import Annotated, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection, Request

from gridclaim.app.access import Access
from gridclaim.app.cube.room import CubeRoom
from gridclaim.app.limits import MAX_IMPORTS, MAX_REQUEST_BYTES, LimitError
from gridclaim.app.protocol.incoming import Incoming
from gridclaim.app.rooms.lobby import Lobby
from gridclaim.engines.worker.process import Worker
from gridclaim.engines.worker.queue import EngineQueue
from gridclaim.formats.syntax.fields import parse_object
from gridclaim.play.exchange.transfers import Progress
from gridclaim.play.games import KINDS
from gridclaim.play.live.game import Backing
from gridclaim.play.live.judge import keep_judging
from gridclaim.play.storage.store import Store

Model = TypeVar("Model", bound=Incoming)


class Services:
    def __init__(self, access: Access, store: Store, stop: Callable[[], None], pace: float) -> None:
        self.access, self.store, self.stop = access, store, stop
        self.engines = EngineQueue(Worker())
        self.backing = Backing(store, self.engines, pace)
        self.lobby = Lobby(self.backing, access.address)
        self.cube = CubeRoom(store)
        self.creating = asyncio.Lock()
        self.importing = asyncio.Semaphore(MAX_IMPORTS)
        self.imports: list[Progress] = []
        self.exports: list[Progress] = []

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        # Beside real LEDs, on a small computer, the engines compile only if they are asked for.
        for game in () if self.cube.rig else KINDS:
            self.engines.worker.warm_up(game)
        judging = asyncio.create_task(keep_judging(self.backing))
        try:
            with self.store.watched_by(self.lobby.broadcast):
                yield
        finally:
            judging.cancel()
            await self.lobby.close()
            self.engines.worker.close()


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
    chunks, length = [], 0
    async for chunk in request.stream():
        chunks.append(chunk)
        if (length := length + len(chunk)) > most:
            raise LimitError(f"this request may have {most // 1024:,} KB at most")
    return b"".join(chunks)


def body(model: type[Model]) -> object:
    """A route's parameter of this model, from a body that is JSON whatever its Content-Type says."""

    async def read(request: Request) -> Model:
        return model.parse(parse_object(await read_body(request, MAX_REQUEST_BYTES)))

    return Depends(read)
