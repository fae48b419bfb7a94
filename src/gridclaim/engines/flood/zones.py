"""A board as a graph of zones, and plain one-state play on it.

The search describes a position by its *reach*: the zones that are flooded or touch the flood. Playing a
colour adds the neighbours of that colour's zones in reach. Which of them were flooded before makes no
difference, so the reach is the whole state.

A colour that lies wholly in reach is *finished* by one move. That move must be played some time and can
only help, so it is played at once. Every solution finishes each colour exactly once, which leaves only the
other moves, here called *steps*, to be counted.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridclaim.core.flood import Flood
from gridclaim.engines.jit import helper, kernel
from gridclaim.engines.simd import Ints

LINK = 5
"""The entries of one link: a zone, then four of its neighbours."""


class Zones(NamedTuple):
    """Zones are numbered outwards from the captured one, which is left out.

    Zone z has the links `link_start[z]` to `link_start[z + 1]`; a short link repeats a neighbour, so that
    loops need no branch. Rows of `members` and `fringe` list, farthest first and ended by -1, the zones of a
    colour and the zones that touch them. No zone below z has a neighbour at or beyond `horizon[z]`.
    """

    total: int
    touching_start: int
    color: Ints
    link_start: Ints
    links: Ints
    horizon: Ints
    members: Ints
    fringe: Ints


def find_zones(board: Flood) -> Zones:
    area, colors = len(board.cells), len(board.colors)
    color, link_start, horizon = np.empty((3, area + 1), np.int32)
    members, fringe = np.empty((2, colors, area + 1), np.int32)
    # A zone of n cells has at most 2n + 2 neighbours, so it needs at most n links.
    links = np.empty(area * LINK, np.int32)
    cells = np.frombuffer(board.cells, np.uint8)
    total, touching_start = _build(
        cells,
        board.cols,
        board.start,
        np.empty((5, area + 1), np.int32),
        color,
        link_start,
        links,
        horizon,
        members,
        fringe,
    )
    return Zones(total, touching_start, color, link_start, links, horizon, members, fringe)


@helper
def _beside(cell: int, way: int, cols: int, area: int) -> int:
    """The next cell in one of four ways, or the cell itself at the border."""
    if way < 2:
        return cell + 2 * way - 1 if cell % cols != way * (cols - 1) else cell
    other = cell + (2 * way - 5) * cols
    return other if 0 <= other < area else cell


@helper
def _label(
    cells: NDArray[np.uint8], cols: int, seed: int, zone: int, zone_of: Ints, queue: Ints, end: int
) -> int:
    """Give the zone's number to its cells and append them to the queue. Returns the queue's new end."""
    zone_of[seed] = zone
    queue[end] = seed
    head, end = end, end + 1
    while head < end:
        for way in range(4):
            other = _beside(queue[head], way, cols, len(cells))
            if cells[other] == cells[seed] and zone_of[other] != zone:
                zone_of[other] = zone
                queue[end] = other
                end += 1
        head += 1
    return end


@kernel
def _build(
    cells: NDArray[np.uint8], cols: int, start: int, scratch: Ints,
    color: Ints, link_start: Ints, links: Ints, horizon: Ints, members: Ints, fringe: Ints,
) -> tuple[int, int]:  # fmt: skip
    zone_of, queue, seen_by, neighbours = scratch[0], scratch[1], scratch[2], scratch[3]
    unlabelled, captured = -2, -1
    for cell in range(len(cells)):
        zone_of[cell] = seen_by[cell] = unlabelled
    end = _label(cells, cols, start, captured, zone_of, queue, 0)
    head = total = touching_start = link_start[0] = horizon[0] = 0
    zone = captured
    while zone < total:
        degree = 0
        while head < end and zone_of[queue[head]] == zone:
            for way in range(4):
                cell = _beside(queue[head], way, cols, len(cells))
                if zone_of[cell] == unlabelled:
                    color[total] = cells[cell]
                    end = _label(cells, cols, cell, total, zone_of, queue, end)
                    total += 1
                other = zone_of[cell]
                if other != captured and other != zone and seen_by[other] != zone:
                    seen_by[other] = zone
                    neighbours[degree] = other
                    degree += 1
            head += 1
        if zone == captured:
            touching_start = total
        else:
            link_start[zone + 1] = _append_links(links, link_start[zone], zone, neighbours, degree)
            horizon[zone + 1] = total
        zone += 1
    _list_by_color(total, color, link_start, links, members, fringe, scratch[4])
    return total, touching_start


@helper
def _append_links(links: Ints, link: int, zone: int, neighbours: Ints, degree: int) -> int:
    for first in range(0, degree, LINK - 1):
        links[link * LINK] = zone
        for slot in range(1, LINK):
            links[link * LINK + slot] = neighbours[min(first + slot, degree) - 1]
        link += 1
    return link


@helper
def _list_by_color(
    total: int, color: Ints, link_start: Ints, links: Ints, members: Ints, fringe: Ints, touches: Ints
) -> None:
    for wanted in range(len(members)):
        member_count = fringe_count = 0
        for zone in range(total - 1, -1, -1):
            members[wanted, member_count] = fringe[wanted, fringe_count] = zone
            member_count += color[zone] == wanted
            touching = False
            for entry in range(link_start[zone] * LINK, link_start[zone + 1] * LINK):
                touching |= color[links[entry]] == wanted
            fringe_count += touching and color[zone] != wanted
        members[wanted, member_count] = fringe[wanted, fringe_count] = -1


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
