"""Games as the browser draws them. static/lib/types.d.ts has the same shapes."""

from dataclasses import asdict
from typing import Any

from gridclaim.core.claim import Boxes, Claim, set_bits
from gridclaim.core.flood import LABELS, Flood, start_name
from gridclaim.engines.tactics import chains, safe_sites
from gridclaim.formats.flood.palette import ALWAYS_SYMBOLS_ABOVE, swatches
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.live.game import LiveGame
from gridclaim.play.match.match import Match
from gridclaim.play.summary import result_of


def board_view(match: Match[Any], played: int | None = None) -> JsonObject:
    """The board as it is, or as it was after that many moves."""
    played = len(match.moves) if played is None else played
    state = match.states[played]
    view = {
        "game": state.game,
        "rows": state.rows,
        "cols": state.cols,
        "played": played,
        "over": state.is_over,
    }
    if isinstance(state, Flood):
        return view | _flood(state)
    return view | _claim(state) | {"last": [state.grid.site(move) for move in match.last_turn(played)]}


def table_view(table: LiveGame) -> JsonObject:
    match, coach = table.match, table.coach
    view = {
        "id": match.id,
        "revision": table.revision,
        "board": board_view(match),
        "seats": [vars(seat) for seat in match.seats],
        "lastMove": match.moves[-1] if match.moves else None,
        "seconds": match.clock.seconds,
        "clockRuns": match.clock.is_running,
        "canUndo": table.undo_target() is not None,
        "canRedo": bool(match.undone),
        "canReseat": table.may_reseat,
        "result": result_of(match),
        "leaders": match.state.outcome.leaders if match.state.is_over else [],
        "busy": sorted(table.tasks.running),
        "gettingReady": table.is_getting_ready,
        "warning": table.warning or table.tasks.failure,
        "hint": coach.hint and vars(coach.hint),
        "review": coach.review and asdict(coach.review),
        "reviewProgress": coach.review_progress,
    }
    if challenge := match.challenge:
        view["challenge"] = {
            "par": challenge.par and challenge.par.length,
            "proved": bool(challenge.par and challenge.par.optimal),
            "slack": challenge.slack,
            "limit": challenge.limit,
            "verdict": challenge.verdict(len(match.moves), match.state.is_over),
            "daily": challenge.daily and challenge.daily.isoformat(),
            "helps": sorted(challenge.helps),
            "solution": coach.solution and {"moves": coach.solution[0], "played": coach.solution[1]},
        }
    return view


def overlay_view(state: Claim) -> JsonObject:
    found = chains(state) if isinstance(state, Boxes) else []
    return {
        "safe": safe_sites(state),
        "chains": [{"regions": chain.regions, "loop": chain.is_loop} for chain in found],
    }


def _flood(state: Flood) -> JsonObject:
    """`reach` marks each cell: `z` in the zone, `g` gained if its colour is played, `.` neither."""
    reach = ["."] * len(state.cells)
    for mark, cells in (("z", state.zone), *(("g", state.gain(move)) for move in state.legal_moves())):
        for cell in cells:
            reach[cell] = mark
    return {
        "cells": "".join(LABELS[cell] for cell in state.cells),
        "reach": "".join(reach),
        "start": state.start,
        "startName": start_name(state),
        "swatches": [vars(swatch) for swatch in swatches(state.colors)],
        "needsSymbols": len(state.colors) > ALWAYS_SYMBOLS_ABOVE,
    }


def _claim(state: Claim) -> JsonObject:
    """`sites` and `regions` mark each with its owner's number, `.` if free, or `*` if gone and nobody's."""
    closed = sum(
        1 << region for region, mask in enumerate(state.grid.region_masks) if not mask & ~state.taken
    )
    return {
        "sites": _owners(len(state.grid.sites), state.taken, state.selected),
        "regions": _owners(len(state.grid.regions), closed, state.captured),
        "points": state.points,
        "turn": state.turn,
        "scores": state.scores,
    }


def _owners(count: int, gone: int, owned: tuple[int, ...]) -> str:
    marks = ["."] * count
    for mark, mask in (("*", gone), *enumerate(owned)):
        for index in set_bits(mask):
            marks[index] = str(mark)
    return "".join(marks)
