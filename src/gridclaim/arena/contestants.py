"""The arena's contestants: a built-in level, or any program that speaks the engine protocol."""

import contextlib
import json
import os
import queue
import shlex
import signal
import subprocess
import sys
import threading
from dataclasses import dataclass
from typing import IO, Protocol

from gridclaim.arena.referees import referee_for
from gridclaim.arena.referees.referee import Move, Referee, Scored, Turn
from gridclaim.core.errors import FormatError, GridclaimError, MoveError, SetupError, quoted, require_whole
from gridclaim.formats.syntax.fields import JsonObject, parse_object, required

_LONGEST_REPLY = 1 << 16
_SECONDS_TO_LEAVE = 0.5


class ForfeitError(GridclaimError):
    """A player crashed, hung or broke the protocol. The message completes "The player ..."."""


@dataclass(frozen=True)
class TimeLimits:
    """A program that takes longer than `limit` over a move, or than `startup` to get ready, has hung."""

    seconds: float = 1.0
    grace: float = 1.0
    startup: float = 60.0

    @property
    def limit(self) -> float:
        return 1.2 * self.seconds + self.grace


class Contestant(Protocol):
    def get_ready(self) -> None: ...
    def move(self, turn: Turn[Scored]) -> Move: ...
    def leave(self) -> None: ...


def make_contestant(name: str, game: str, clock: TimeLimits) -> Contestant:
    """The player that `level:N` or `cmd:COMMAND` names. Nothing starts before `get_ready`."""
    kind, _, detail = name.partition(":")
    if kind == "level":
        level, referee = int(detail) if detail.isdecimal() and len(detail) < 9 else detail, referee_for(game)
        return _Level(referee, require_whole("the level", level, 1, referee.top_level), clock)
    if kind == "cmd" and detail.strip():
        return Program(detail, clock)
    raise SetupError(f"a player is level:N or cmd:COMMAND, not {quoted(name)}")


class _Level:
    def __init__(self, referee: Referee[Scored], level: int, clock: TimeLimits) -> None:
        self._referee, self._level, self._clock = referee, level, clock
        self._computer = referee.computer(level)

    def get_ready(self) -> None:
        self._referee.warm_up(self._level)

    def move(self, turn: Turn[Scored]) -> Move:
        return self._computer(turn, self._clock.seconds)

    def leave(self) -> None:
        pass


class Program:
    """A child process. A thread does the talking, since a hung child can block a write as well as a read.

    Its standard error goes to `log`, or else to ours.
    """

    def __init__(self, command: str, clock: TimeLimits, log: IO[bytes] | None = None) -> None:
        try:
            # Windows programs split their own command lines.
            self._command = command if os.name == "nt" else shlex.split(command)
        except ValueError as error:
            raise SetupError(f"the command {quoted(command)} cannot be read: {error}") from None
        self._clock, self._log = clock, log
        self._process: subprocess.Popen[bytes] | None = None
        self._requests: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def get_ready(self) -> None:
        try:
            self._process = subprocess.Popen(
                self._command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=self._log,
                start_new_session=True,
            )
        except OSError as error:
            raise SetupError(
                f"{quoted(error.filename or self._command)} cannot be started ({error.strerror})"
            ) from None
        pipes = self._process.stdin, self._process.stdout
        threading.Thread(target=self._talk, args=pipes, daemon=True).start()
        if self._ask({"ready": True}, self._clock.startup).get("ready") is not True:
            raise ForfeitError('did not answer {"ready": true} in kind')

    def move(self, turn: Turn[Scored]) -> Move:
        referee = referee_for(turn.game)
        request = {"game": turn.game, "moves": turn.moves, "seconds": self._clock.seconds}
        reply = self._ask(request | referee.details(turn), self._clock.limit)
        if "error" in reply:
            raise ForfeitError(f"reported the error {quoted(reply['error'])}")
        try:
            return referee.checked_answer(turn.position, required(reply, "move", referee.move_type))
        except FormatError as error:
            raise ForfeitError(f"sent a bad reply: {error.cause}") from None
        except MoveError as error:
            raise ForfeitError(f"played an illegal move: {error}") from None

    def leave(self) -> None:
        if self._process is None:
            return
        self._requests.put(None)
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_SECONDS_TO_LEAVE)
        if sys.platform != "win32":
            # The whole group, or a wrapper script would leave its engine running.
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        elif self._process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._process.pid)], capture_output=True)
        self._process.kill()
        self._process.wait()

    def _ask(self, request: JsonObject, seconds: float) -> JsonObject:
        self._requests.put(json.dumps(request).encode() + b"\n")
        try:
            line = self._replies.get(timeout=min(seconds, threading.TIMEOUT_MAX))
        except queue.Empty:
            raise ForfeitError(f"hung: no answer in {seconds:g} s") from None
        if not line:
            raise ForfeitError("crashed, or closed its output")
        try:
            return parse_object(line)
        except FormatError:
            text = line.decode(errors="replace").strip()
            raise ForfeitError(f"sent {quoted(text)}, which is no JSON object") from None

    def _talk(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        with contextlib.suppress(OSError), replies, requests:
            while (request := self._requests.get()) is not None:
                requests.write(request)
                requests.flush()
                self._replies.put(replies.readline(_LONGEST_REPLY))
        self._replies.put(b"")
