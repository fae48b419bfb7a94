"""A cube game in progress as JSON, so that it outlives the server."""

from dataclasses import replace
from typing import cast

from gridclaim.core.cube import Cube
from gridclaim.core.errors import FormatError
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, required
from gridclaim.hardware.controls import Control
from gridclaim.play.cube.loop import CubeLoop, Phase
from gridclaim.play.cube.seating import Seating
from gridclaim.play.match.match import Match

_OPTIONS = {"level": int, "speed": float, "brightness": float}


def snapshot(loop: CubeLoop) -> JsonObject | None:
    if loop.phase not in (Phase.PLAY, Phase.PAUSED) or loop.is_replay:
        return None
    controls = [
        vars(control) | {"seat": seat} for seat, held in enumerate(loop.seating.seats) for control in held
    ]
    options = {name: getattr(loop.options, name) for name in _OPTIONS}
    return {"record": loop.match.to_record(), "controls": controls, **options}


def restore(loop: CubeLoop, saved: JsonObject) -> None:
    match, seating = Match.from_record(required(saved, "record", dict)), Seating()
    if not isinstance(match.state, Cube) or match.state.is_over:
        raise FormatError("this is no cube game in progress")
    for each in list_of(saved, "controls", dict):
        name, holder = required(each, "name", str), optional(each, "holder", str)
        control = Control(name, optional(each, "player", int), holder, steers=required(each, "steers", bool))
        seating.seats[bool(required(each, "seat", int))].append(control)
    options: JsonObject = {name: required(saved, name, kind) for name, kind in _OPTIONS.items()}
    loop.configure(replace(loop.options, setup=match.state.setup, **options))
    loop.take_up(cast(Match[Cube], match), seating)
