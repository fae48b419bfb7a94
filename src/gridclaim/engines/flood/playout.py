"""Plain play with one state: the greedy first solution, and a search's steps spelled out as moves."""

import numpy as np

from gridclaim.engines.flood.zones import LINK, Zones
from gridclaim.engines.jit import helper, kernel
from gridclaim.engines.simd import Ints


def play_out(zones: Zones, steps: Ints) -> list[int]:
    """A whole solution: these steps, then greedy ones if more are needed, with the finishing moves between."""
    moves = np.empty(zones.total, np.int32)
    length = _play_out(zones, steps, moves, np.zeros(zones.total, np.int32))
    return list(moves[:length].tolist())


@kernel
def _play_out(zones: Zones, steps: Ints, moves: Ints, in_reach: Ints) -> int:
    for zone in range(zones.touching_start):
        in_reach[zone] = 1
    length = step = finished = 0
    while True:
        move = _finishable(zones, in_reach, finished)
        if move >= 0:
            finished |= 1 << move
        elif step < len(steps):
            move = steps[step]
            step += 1
        else:
            move = _greediest(zones, in_reach)
            if move < 0:
                return length
        _widen(zones, in_reach, move, 1)
        moves[length] = move
        length += 1


@helper
def _finishable(zones: Zones, in_reach: Ints, finished: int) -> int:
    for color in range(len(zones.members)):
        member = 0
        while zones.members[color, member] >= 0 and in_reach[zones.members[color, member]]:
            member += 1
        if member and zones.members[color, member] < 0 and not finished >> color & 1:
            return color
    return -1


@helper
def _greediest(zones: Zones, in_reach: Ints) -> int:
    best, best_gain = -1, 0
    for color in range(len(zones.members)):
        gain = _widen(zones, in_reach, color, 0)
        if gain > best_gain:
            best, best_gain = color, gain
    return best


@helper
def _widen(zones: Zones, in_reach: Ints, color: int, mark: int) -> int:
    """Mark the zones that a colour brings into reach. With a mark of 0 this only counts the edges to them."""
    gain = 0
    for zone in zones.members[color]:
        if zone < 0:
            break
        if in_reach[zone]:
            for entry in range(zones.link_start[zone] * LINK, zones.link_start[zone + 1] * LINK):
                if not in_reach[zones.links[entry]]:
                    in_reach[zones.links[entry]] = mark
                    gain += 1
    return gain
