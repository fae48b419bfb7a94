"""One browser's socket, with the limits on what it sends. A slow one never holds up anyone else."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

import pydantic_core
from starlette.websockets import WebSocket, WebSocketDisconnect

from gridclaim.app import limits
from gridclaim.app.limits import MAX_MESSAGE_BYTES, MESSAGES_A_SECOND, Bucket
from gridclaim.app.protocol.messages import CubeMessage, GameMessage
from gridclaim.core.errors import GridclaimError
from gridclaim.formats.syntax.fields import JsonObject, parse_object
from gridclaim.play.words import sentence

Outgoing = GameMessage | CubeMessage | bytes
Maker = Callable[[], Awaitable[Outgoing]]
Handler = Callable[[JsonObject], Awaitable[None]]

_REFUSED = 4000
"""The close code that tells a page not to reconnect."""

_MAX_WAITING = 256


class Peer:
    """Each message is a JSON object with `do`, and they are carried out in their order.

    One that has an `n` is answered with `done` after whatever it caused to be sent, or else with `refused`.
    """

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: dict[object, Outgoing | Maker] = {}
        self._wake = asyncio.Event()
        self._sent_away: str | None = None
        self._rate = Bucket(limits.MESSAGE_BURST, limits.MESSAGES_A_SECOND)

    def send(self, message: Outgoing | Maker, *, replacing: str | None = None) -> None:
        """Queue a message without waiting. It takes the place of an unsent one with the same `replacing`.

        A function is called when its turn comes, so that a message that is replaced costs nothing.
        """
        if len(self._waiting) < _MAX_WAITING or replacing:
            self._waiting[replacing or object()] = message
        self._wake.set()

    def send_away(self, reason: str) -> None:
        """Dismiss it from elsewhere. Nothing more is taken from it, or shown to it."""
        self._sent_away = reason
        self._waiting.clear()
        self._wake.set()

    async def serve(self, handle: Handler) -> None:
        """Pass on messages until the socket closes. A GridclaimError from `handle` is told to the sender."""
        writer = asyncio.create_task(self._write())
        try:
            while (event := await self._socket.receive())["type"] == "websocket.receive":
                if self._sent_away:
                    await self.dismiss(self._sent_away)
                    return None
                if not self._rate.allows_one():
                    return await self.dismiss(
                        f"more than {MESSAGES_A_SECOND} messages a second were sent", code=1008
                    )
                await self._receive(event.get("text") or event.get("bytes") or "", handle)
        finally:
            writer.cancel()

    async def dismiss(self, reason: object, *, code: int = _REFUSED) -> None:
        """Say why, and close."""
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            if code == _REFUSED:
                await self._transmit({"type": "dismissed", "reason": sentence(reason)})
            else:
                await self._transmit({"type": "refused", "reason": sentence(reason)})
            await self._socket.close(code)

    async def _receive(self, data: str | bytes, handle: Handler) -> None:
        number = None
        try:
            if len(data) > MAX_MESSAGE_BYTES:
                raise GridclaimError(f"a message may have {MAX_MESSAGE_BYTES} bytes at most")
            message = parse_object(data)
            number = message["n"] if type(message.get("n")) is int else None
            if message.get("do") != "ping":
                await handle(message)
        except GridclaimError as error:
            self.send({"type": "refused", "n": number, "reason": sentence(error)})
        else:
            if number is not None:
                self.send({"type": "done", "n": number})

    async def _write(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while await self._wake.wait():
                self._wake.clear()
                while self._waiting and not self._sent_away:
                    waiting = self._waiting.pop(next(iter(self._waiting)))
                    await self._transmit(await waiting() if callable(waiting) else waiting)
                if self._sent_away:
                    await self.dismiss(self._sent_away)
                    return

    async def _transmit(self, message: Outgoing) -> None:
        if isinstance(message, bytes):
            await self._socket.send_bytes(message)
        else:
            await self._socket.send_text(pydantic_core.to_json(message).decode())


@contextlib.asynccontextmanager
async def greeted(socket: WebSocket) -> AsyncIterator[Peer]:
    """Accepts the socket. One of our errors from within is told to it, as the reason for its dismissal."""
    await socket.accept()
    peer = Peer(socket)
    try:
        yield peer
    except GridclaimError as error:
        await peer.dismiss(error)
