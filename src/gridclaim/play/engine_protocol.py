"""The engine's side of the protocol that docs/bots.md describes: a JSON object a line each way."""

import math

from gridclaim.core.claim import CLAIM_GAMES
from gridclaim.core.errors import FormatError, GridclaimError, MoveError
from gridclaim.engines import solving
from gridclaim.engines.players import choose_move, needs_kernels
from gridclaim.formats.fields import JsonObject, list_of, optional, parse_object, required
from gridclaim.play.arena import claim_position


def answer(line: bytes, usual_level: int) -> JsonObject:
    """The reply to one request. `usual_level` plays unless the request names a level."""
    try:
        request = parse_object(line)
        if not optional(request, "ready", bool):
            return {"move": _move(request, usual_level)}
    except GridclaimError as error:
        return {"error": error.cause if isinstance(error, FormatError) else str(error)}
    if needs_kernels(usual_level):
        for game in CLAIM_GAMES:
            solving.warm_up(game)
    return {"ready": True}


def _move(request: JsonObject, usual_level: int) -> int:
    position = claim_position(required(request, "game", str))
    for number, site in enumerate(list_of(request, "moves", int), 1):
        try:
            position = position.play(site)
        except MoveError as error:
            raise FormatError(f"move {number}: {error}") from None
    level, seconds = optional(request, "level", int), optional(request, "seconds", float)
    if seconds == math.inf:
        raise FormatError('"seconds" must be finite')
    return choose_move(
        position,
        usual_level if level is None else level,
        seconds=1.0 if seconds is None else seconds,
        seed=optional(request, "seed", int),
    )
