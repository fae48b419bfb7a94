"""What the pages are told of the loop, beside its frames."""

import math

from gridclaim.app.protocol.messages import CubeScene, CubeSeat, SideName
from gridclaim.core.cube import Side
from gridclaim.lights.facing import best_angle
from gridclaim.play.cube.loop import CubeLoop

_SIDE_NAMES: dict[Side, SideName] = {
    Side.LEFT: "left",
    Side.FRONT: "front",
    Side.RIGHT: "right",
    Side.TOP: "top",
}


def scene_of(loop: CubeLoop, facing: float) -> CubeScene:
    """`facing` is the angle of the view before, which is kept unless another is clearly better."""
    cube, options = loop.cube, loop.options
    outcome = cube.outcome
    return {
        "phase": loop.phase.value,
        "countdown": loop.countdown,
        "sides": [_SIDE_NAMES[side] for side in cube.setup.surface.sides],
        "size": cube.setup.size,
        "turns": cube.turns,
        "secondsLeft": math.ceil(loop.seconds_left),
        "players": [_player_view(loop, player) for player in (0, 1)],
        "outcome": {"winner": outcome.winner, "reason": outcome.reason} if outcome else None,
        "facing": best_angle(cube, -90, 90, facing),
        "isRunning": loop.is_running,
        "isReplay": loop.is_replay,
        "hasRecord": loop.finished is not None,
        "canRematch": any(loop.seating.humans),
        "options": {
            "sides": options.setup.sides,
            "level": options.level,
            "speed": options.speed,
            "brightness": options.brightness,
        },
    }


def _player_view(loop: CubeLoop, player: int) -> CubeSeat:
    seat, runner, surface = loop.match.seats[player], loop.cube.runners[player], loop.cube.setup.surface
    side, x, y = surface.place(loop.cube.setup.start_pixels[player] if runner.pixel is None else runner.pixel)
    controls = [] if loop.is_replay else loop.seating.seats[player]
    return {
        "name": seat.name,
        "color": seat.color,
        "level": seat.level,
        "land": len(runner.land),
        "share": len(runner.land) / len(surface.pixels),
        "crashes": runner.crashes,
        "head": {"side": _SIDE_NAMES[side], "x": x, "y": y, "away": runner.pixel is None},
        "controls": [control.name for control in controls if control.steers],
        "holders": sorted({control.holder for control in controls if control.holder}),
    }
