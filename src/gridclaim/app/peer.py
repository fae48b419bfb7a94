"""One browser's socket, with the limits on what it sends. A slow one never holds up anyone else."""

import asyncio
import contextlib
import json
from collections.abc import Callable

from starlette.websockets import WebSocket, WebSocketDisconnect

from gridclaim.app.limits import MAX_MESSAGE_BYTES, MESSAGES_A_SECOND, RateLimit
from gridclaim.core.errors import GridclaimError
from gridclaim.formats.syntax.fields import JsonObject, parse_object
from gridclaim.play.words import sentence

Outgoing = JsonObject | bytes

_REFUSED = 4000
"""The close code that tells a page not to reconnect."""

_MAX_WAITING = 256


class Peer:
    """Use `await peer.serve(handle)` after `await socket.accept()`.

    Each message is a JSON object with `do`. One that has an `n` is answered with `{"type": "done", "n": n}`
    after whatever it caused to be sent, or with `{"type": "refused", "n": n, "reason": ...}`.
    """

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: dict[object, Outgoing | Callable[[], Outgoing]] = {}
        self._wake = asyncio.Event()
        self._rate = RateLimit()

    def send(self, message: Outgoing | Callable[[], Outgoing], *, replacing: str | None = None) -> None:
        """Queue a message without waiting. It takes the place of an unsent one with the same `replacing`.

        A function is called when its turn comes, so that a message that is replaced costs nothing.
        """
        if len(self._waiting) < _MAX_WAITING or replacing:
            self._waiting[replacing or object()] = message
        self._wake.set()

    async def serve(self, handle: Callable[[JsonObject], None]) -> None:
        """Pass on messages until the socket closes. A GridclaimError from `handle` is told to the sender."""
        writer = asyncio.create_task(self._write())
        try:
            while (event := await self._socket.receive())["type"] == "websocket.receive":
                if not self._rate.allows():
                    return await self.dismiss(
                        f"more than {MESSAGES_A_SECOND} messages a second were sent", code=1008
                    )
                self._receive(event.get("text") or event.get("bytes") or "", handle)
        finally:
            writer.cancel()

    async def dismiss(self, reason: object, *, code: int = _REFUSED) -> None:
        """Say why, and close."""
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            kind = "dismissed" if code == _REFUSED else "refused"
            await self._socket.send_text(json.dumps({"type": kind, "reason": sentence(reason)}))
            await self._socket.close(code)

    def _receive(self, data: str | bytes, handle: Callable[[JsonObject], None]) -> None:
        number = None
        try:
            if len(data) > MAX_MESSAGE_BYTES:
                raise GridclaimError(f"a message may have {MAX_MESSAGE_BYTES} bytes at most")
            message = parse_object(data)
            number = message["n"] if type(message.get("n")) is int else None
            if message.get("do") != "ping":
                handle(message)
        except GridclaimError as error:
            self.send({"type": "refused", "n": number, "reason": sentence(error)})
        else:
            if number is not None:
                self.send({"type": "done", "n": number})

    async def _write(self) -> None:
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):
            while await self._wake.wait():
                self._wake.clear()
                while self._waiting:
                    waiting = self._waiting.pop(next(iter(self._waiting)))
                    message = waiting() if callable(waiting) else waiting
                    if isinstance(message, bytes):
                        await self._socket.send_bytes(message)
                    else:
                        await self._socket.send_text(json.dumps(message, separators=(",", ":")))
