"""A board as a graph of zones.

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
        np.empty((4, area + 1), np.int32),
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
    _list_by_color(total, color, link_start, links, members, fringe)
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
    total: int, color: Ints, link_start: Ints, links: Ints, members: Ints, fringe: Ints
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
