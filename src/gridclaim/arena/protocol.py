"""The engine's side of the protocol that docs/bots.md describes: a JSON object a line each way."""

import math
import secrets
import time
from dataclasses import dataclass, field

from gridclaim.arena.referees import referee_for
from gridclaim.arena.referees.referee import Computer, Move, Scored, Turn
from gridclaim.core.claim import CLAIM_GAMES
from gridclaim.core.errors import FormatError, GridclaimError, IllegalMoveError, require_whole
from gridclaim.core.rng import MAX_SEED
from gridclaim.engines import solving
from gridclaim.engines.players import needs_kernels
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, parse_object, required


@dataclass
class _Progress:
    """The game of the latest request, and the levels that have played in it."""

    game: str
    moves: list[Move]
    position: Scored
    computers: dict[int, Computer[Scored]] = field(default_factory=dict)


class Engine:
    """`usual_level` plays unless a request names a level. A game that has fewer levels gets its highest."""

    def __init__(self, usual_level: int) -> None:
        self._usual_level = usual_level
        self._latest: _Progress | None = None

    def answer(self, line: bytes) -> JsonObject:
        try:
            request = parse_object(line)
            if not optional(request, "ready", bool):
                return {"move": self._move(request)}
        except GridclaimError as error:
            return {"error": error.cause if isinstance(error, FormatError) else str(error)}
        if needs_kernels(self._usual_level):
            for game in CLAIM_GAMES:
                solving.warm_up(game)
        return {"ready": True}

    def _move(self, request: JsonObject) -> Move:
        since, game = time.perf_counter(), required(request, "game", str)
        referee = referee_for(game)
        now = self._replay(game, list_of(request, "moves", referee.move_type))
        level, seconds = optional(request, "level", int), optional(request, "seconds", float)
        if seconds is not None and not 0 <= seconds < math.inf:
            raise FormatError(f'"seconds" must be 0 or more, and finite, not {seconds}')
        level = min(self._usual_level, referee.top_level) if level is None else level
        require_whole("the level", level, 1, referee.top_level)
        seed = optional(request, "seed", int)
        seed = secrets.randbits(64) if seed is None else require_whole("the seed", seed, 0, MAX_SEED)
        if now.position.is_over:
            raise IllegalMoveError("the game is over")
        seat = now.position.turn
        if seat is None:
            seat = require_whole('"player"', required(request, "player", int), 0, 1)
        computer = now.computers.setdefault(level, referee.computer(level))
        left = (1.0 if seconds is None else seconds) - (time.perf_counter() - since)
        return computer(Turn(game, tuple(now.moves), now.position, seat, seed), max(0.0, left))

    def _replay(self, game: str, moves: list[Move]) -> _Progress:
        """Goes on from the latest request where it can, since a large game has thousands of moves."""
        referee, now = referee_for(game), self._latest
        if now is None or (now.game, now.moves) != (game, moves[: len(now.moves)]):
            now = _Progress(game, [], referee.start)
        now.position, now.moves = referee.replay(moves, now.position, len(now.moves)), moves
        self._latest = now
        return now
