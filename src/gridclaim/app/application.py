"""The app put together: routes, static files, the guard, and errors as JSON."""

import contextlib
import mimetypes
from collections.abc import AsyncIterator, Callable

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, Response
from starlette.staticfiles import StaticFiles

from gridclaim.app.access import Access, ForbiddenError
from gridclaim.app.cube.room import CubeRoom
from gridclaim.app.guard import Guard
from gridclaim.app.limits import LimitError
from gridclaim.app.lobby import Lobby
from gridclaim.app.routes import cube, files, games, history, lessons, pages
from gridclaim.app.services import Services
from gridclaim.core.errors import GridclaimError
from gridclaim.engines.worker.process import EngineError, Worker
from gridclaim.play.live.game import PACE_SECONDS
from gridclaim.play.new_game import TURN_BASED_GAMES
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.store import Store, UnknownGameError
from gridclaim.play.words import sentence

_ROUTERS = (pages.router, games.router, history.router, cube.router, files.router, lessons.router)
_STATUSES = (
    (ForbiddenError, 403),
    (UnknownGameError, 404),
    (LimitError, 429),
    (EngineError, 503),
    (StoreError, 500),
)


def create_app(
    access: Access, store: Store, stop: Callable[[], None], *, pace: float = PACE_SECONDS
) -> FastAPI:
    worker = Worker()

    @contextlib.asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        # Beside real LEDs, on a small computer, the engines compile only if they are asked for.
        for game in () if app.state.cube.rig else TURN_BASED_GAMES:
            worker.warm_up(game)
        try:
            yield
        finally:
            worker.close()

    # Some Windows registries call scripts plain text, which browsers refuse to run as modules.
    mimetypes.add_type("text/javascript", ".js")
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.services = Services(access, store, worker, Lobby(store, worker, access, pace), stop)
    app.state.cube = CubeRoom(store)
    for router in _ROUTERS:
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=pages.STATIC))
    app.add_middleware(Guard, names=access.names)
    for kind in (GridclaimError, RequestValidationError, ClientDisconnect):
        app.add_exception_handler(kind, _explain)
    app.add_exception_handler(404, pages.not_found)
    return app


async def _explain(_request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        return JSONResponse({"error": f'"{problem["loc"][-1]}" is wrong: {problem["msg"]}.'}, 400)
    status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 400)
    return JSONResponse({"error": sentence(str(error) or "the request broke off")}, status)
