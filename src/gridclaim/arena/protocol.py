"""The engine's side of the protocol that docs/bots.md describes: a JSON object a line each way."""

import math
import time

from gridclaim.arena.games import claim_position
from gridclaim.core.claim import CLAIM_GAMES, Claim
from gridclaim.core.errors import FormatError, GridclaimError, MoveError
from gridclaim.engines import solving
from gridclaim.engines.players import choose_move, needs_kernels
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, parse_object, required


class Engine:
    """`usual_level` plays unless a request names a level."""

    def __init__(self, usual_level: int) -> None:
        self._usual_level = usual_level
        self._latest: tuple[str, list[int], Claim] | None = None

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

    def _move(self, request: JsonObject) -> int:
        since = time.perf_counter()
        position = self._replay(required(request, "game", str), list_of(request, "moves", int))
        level, seconds = optional(request, "level", int), optional(request, "seconds", float)
        if seconds is not None and not 0 <= seconds < math.inf:
            raise FormatError(f'"seconds" must be 0 or more, and finite, not {seconds}')
        return choose_move(
            position,
            self._usual_level if level is None else level,
            seconds=max(0.0, (1.0 if seconds is None else seconds) - (time.perf_counter() - since)),
            seed=optional(request, "seed", int),
        )

    def _replay(self, game: str, moves: list[int]) -> Claim:
        """Goes on from the latest request where it can, since a large game has thousands of moves."""
        latest_game, played, position = self._latest or (None, [], None)
        if position is None or (latest_game, played) != (game, moves[: len(played)]):
            played, position = [], claim_position(game)
        for number, site in enumerate(moves[len(played) :], len(played) + 1):
            try:
                position = position.play(site)
            except MoveError as error:
                raise FormatError(f"move {number}: {error}") from None
        self._latest = game, moves, position
        return position
