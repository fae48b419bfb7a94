"""A cube game in progress as JSON, so that it outlives the server."""

from dataclasses import replace

from gridclaim.core.cube import Cube
from gridclaim.core.errors import FormatError
from gridclaim.formats.fields import JsonObject, list_of, optional, required
from gridclaim.hardware.controls import Control
from gridclaim.play.cube.loop import CubeLoop, Phase
from gridclaim.play.cube.seating import Seating
from gridclaim.play.match import Match


def snapshot(loop: CubeLoop) -> JsonObject | None:
    if loop.phase not in (Phase.PLAY, Phase.PAUSED) or loop.is_replay:
        return None
    controls = [
        vars(control) | {"seat": seat} for seat, held in enumerate(loop.seating.seats) for control in held
    ]
    return {"record": loop.match.to_record(), "speed": loop.options.speed, "controls": controls}


def restore(loop: CubeLoop, saved: JsonObject) -> None:
    match, seating = Match.from_record(required(saved, "record", dict)), Seating()
    if not isinstance(match.state, Cube) or match.state.is_over:
        raise FormatError("this is no cube game in progress")
    for each in list_of(saved, "controls", dict):
        name, holder = required(each, "name", str), optional(each, "holder", str)
        control = Control(name, optional(each, "player", int), holder, steers=required(each, "steers", bool))
        seating.seats[bool(required(each, "seat", int))].append(control)
    loop.configure(replace(loop.options, setup=match.state.setup, speed=required(saved, "speed", float)))
    loop.take_up(match, seating)
