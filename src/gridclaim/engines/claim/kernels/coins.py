"""Boxes as a small graph, in which every move removes one edge.

Boxes with three or four open sides are its *joints*, and the outside is one more vertex, the ground. An edge is
a chain of any length between two of them, and length 0 is a safe move. One word holds an edge: its two ends,
the lower first, its number of boxes and their worth.
"""

from typing import Any

import numpy as np

from gridclaim.engines.claim.kernels.board import BoardArrays
from gridclaim.engines.claim.kernels.window import MOST_MOVES
from gridclaim.engines.jit import helper, inlined, kernel
from gridclaim.engines.simd import WORDS, Words, load, store

GROUND = 0
RING = 63
"""Both ends of a loop that touches no joint. Joints are numbered between GROUND and this."""
LONG = 3
"""From this length on, the opponent can decline a chain however it is opened."""

ENDS = 0xFFFF
HIGH_END_SHIFT = 8
_ONE_BOX, _WORTH_SHIFT = 1 << 16, 32

# `joints` has a bit for each joint, and `fours` for each that has four edges. `total` is the worth of all boxes.
GRAPH_FIELDS = [("edges", np.int64, MOST_MOVES)] + [
    (name, np.int64) for name in ("size", "total", "joints", "fours")
]
# For each joint, its worth, its closeness to the centre of the board, and a random word for keys.
JOINTS = np.dtype([(name, np.int64, RING + 1) for name in ("worths", "centrality", "names")])
Graph = Any
Joints = Any


@inlined
def low_end(edge: int) -> int:
    return edge & RING


@inlined
def high_end(edge: int) -> int:
    return edge >> HIGH_END_SHIFT & RING


@inlined
def length(edge: int) -> int:
    return edge >> 16 & 0xFFFF


@inlined
def worth(edge: int) -> int:
    return edge >> _WORTH_SHIFT


@helper
def cut(parent: Graph, index: int, graph: Graph, joints: Joints) -> int:
    """Make `graph` what is left when the parent's edge is opened and taken. Returns the worth of that."""
    for row in range((parent.size + WORDS - 1) // WORDS):
        store(graph.edges, row, load(parent.edges, row))
    graph.size, graph.total, graph.joints, graph.fours = (
        parent.size,
        parent.total,
        parent.joints,
        parent.fours,
    )
    edge = _remove(graph, index)
    gift, one, other = worth(edge), low_end(edge), high_end(edge)
    if one == other and (graph.joints & ~graph.fours) >> one & 1:
        # A loop on a stalk: its joint falls too, and then the stalk.
        stalk = _remove(graph, _edge_at(graph, one, 0))
        gift += joints.worths[one] + worth(stalk)
        graph.joints ^= 1 << one
        one, other = low_end(stalk) ^ high_end(stalk) ^ one, GROUND
    _loosen(graph, one, joints)
    _loosen(graph, other, joints)
    graph.total -= gift
    return int(gift)


@inlined
def _remove(graph: Graph, index: int) -> int:
    edge = graph.edges[index]
    graph.size -= 1
    graph.edges[index] = graph.edges[graph.size]
    return int(edge)


@inlined
def _edge_at(graph: Graph, joint: int, index: int) -> int:
    while (low_end(graph.edges[index]) != joint) & (high_end(graph.edges[index]) != joint):
        index += 1
    return index


@inlined
def _loosen(graph: Graph, joint: int, joints: Joints) -> None:
    """The vertex has lost an edge. A joint with only two left becomes part of one chain."""
    threes = graph.joints & ~graph.fours
    graph.fours &= ~(1 << joint)
    if not threes >> joint & 1:
        return
    graph.joints ^= 1 << joint
    index = _edge_at(graph, joint, 0)
    edge = graph.edges[index] + _ONE_BOX + (joints.worths[joint] << _WORTH_SHIFT)
    if low_end(edge) == high_end(edge):
        graph.edges[index] = edge | RING << 8 | RING
        return
    second = _remove(graph, _edge_at(graph, joint, index + 1))
    one, other = low_end(edge) ^ high_end(edge) ^ joint, low_end(second) ^ high_end(second) ^ joint
    graph.edges[index] = edge = (edge & ~ENDS) + (second & ~ENDS) | max(one, other) << 8 | min(one, other)
    if edge & ENDS == GROUND and length(edge) < LONG:
        # Two equal short chains cancel: whoever is offered one takes it and offers the other.
        for twin in range(graph.size):
            if graph.edges[twin] == edge and twin != index:
                _remove(graph, max(twin, index))
                _remove(graph, min(twin, index))
                graph.total -= 2 * worth(edge)
                return


@kernel
def collapse(board: BoardArrays, centrality: Words, marks: Words, graphs: Any, joints_out: Any) -> bool:
    """Make the graph of a board with nothing to capture. `marks` is scratch space.

    Returns False if it has too many joints or edges.
    """
    graph, joints, outside = graphs[0], joints_out[0], len(centrality)
    graph.size = graph.total = graph.joints = graph.fours = count = 0
    # A box's mark is its number as a joint, or RING while it lies on a chain that is still to be traced.
    marks[outside] = GROUND
    for box in range(outside):
        marks[box] = RING if board.missing[box] == 2 else GROUND
        graph.total += board.worths[box] * (board.missing[box] > 0)
        if board.missing[box] > 2:
            # Where they fit, numbers that stay the same from move to move keep more quick keys in use.
            marks[box] = count = box + 1 if outside < RING else count + 1
            if count == RING:
                return False
            graph.joints |= 1 << count
            graph.fours |= (board.missing[box] == 4) << count
            joints.worths[count], joints.centrality[count] = board.worths[box], centrality[box]
    for site in range(len(board.free)):
        one, other = board.site_regions[site, 0], board.site_regions[site, 1]
        if not board.free[site] or _is_traced(board, marks, one, other):
            continue
        edge = 0
        for side in range(2):
            box, entry = board.site_regions[site, side], site
            while marks[box] == RING:
                marks[box] = GROUND
                edge += _ONE_BOX + (board.worths[box] << _WORTH_SHIFT)
                entry ^= board.last[box]
                box ^= board.site_regions[entry, 0] ^ board.site_regions[entry, 1]
            one, other = other, RING if board.missing[box] == 2 else marks[box]
        if graph.size == MOST_MOVES:
            return False
        graph.edges[graph.size] = edge | max(one, other) << 8 | min(one, other)
        graph.size += 1
    return True


@inlined
def _is_traced(board: BoardArrays, marks: Words, one: int, other: int) -> bool:
    return bool(
        (board.missing[one] == 2 and marks[one] != RING)
        or (board.missing[other] == 2 and marks[other] != RING)
    )
