"""Null-window alpha-beta on the graphs of Boxes, with a stack of its own in place of recursion.

With v the value of what is left, a move that gives g points is worth -(g + v). If the opponent can decline for
a fee f, it is worth the lesser of that and v + 2f - g, and so never more than f - g.
"""

from typing import Any

import numpy as np

from gridclaim.engines.claim.kernels.coins import (
    ENDS,
    GRAPH_FIELDS,
    GROUND,
    LONG,
    MAX_EDGES,
    RING,
    Joints,
    cut,
    high_end,
    length,
    low_end,
    worth,
)
from gridclaim.engines.claim.kernels.memo import Labels, Memo, expect, key_of, slot_of
from gridclaim.engines.jit import inlined, kernel
from gridclaim.engines.simd import Flag, Words, is_raised

# A graph, and the state of the search at it. A move is its edge's index under its rank in the order of trial.
# `fee` is that of the move in hand while its decline is being searched, and `cap` what the decline came to.
_STATE = ("key", "target", "low", "high", "best", "nodes_before", "move_count", "gift", "fee", "cap")
FRAME = np.dtype(
    GRAPH_FIELDS
    + [(name, np.int64) for name in _STATE]
    + [(name, np.int64, MAX_EDGES) for name in ("moves", "child_keys")]
)
Frame = Any

OPEN = 1 << 20
"""In place of a value: the search is not finished."""

_INDEX = MAX_EDGES - 1
_NO_KEY = 0
# From this size on, it pays to look every child up before searching any.
_EDGES_TO_LOOK_AHEAD = 11


@kernel
def search(
    stack: Any, joints_in: Any, labels_in: Any, memo: Memo, target: int, nodes: Words, stop: Flag
) -> int:
    """A bound on the value of `stack[0]`: a floor if it is `target` or more, and otherwise a ceiling.

    `nodes[0]` counts the nodes searched. The result is OPEN if that reaches `nodes[1]`, or `stop` is raised.
    """
    joints, labels, ply = joints_in[0], labels_in[0], 0
    stack[0].target, stack[0].key = target, _NO_KEY
    while True:
        frame = stack[ply]
        bound = _known_bound(frame, joints, labels, memo)
        if bound == OPEN:
            if nodes[0] >= nodes[1] or is_raised(stop):
                return OPEN
            frame.nodes_before = nodes[0]
            nodes[0] += 1
            _list_moves(frame, joints)
            if frame.size >= _EDGES_TO_LOOK_AHEAD:
                _look_ahead(frame, stack[ply + 1], joints, labels, memo)
        while True:
            if bound != OPEN:
                if ply == 0:
                    return bound
                ply -= 1
                frame = stack[ply]
                if not _absorb(frame, stack[ply + 1], bound):
                    break
            if frame.best < frame.target and frame.move_count:
                _start_move(frame, stack[ply + 1], joints)
                break
            bound = _finish(frame, memo, nodes[0])
        ply += 1


@inlined
def _known_bound(frame: Frame, joints: Joints, labels: Labels, memo: Memo) -> int:
    frame.low, frame.high = -frame.total, frame.total
    if frame.low < frame.target <= frame.high:
        if frame.key == _NO_KEY:
            frame.key = key_of(frame, joints, labels)
        entry = memo[slot_of(memo, frame.key)]
        if entry.key == frame.key:
            frame.low, frame.high = entry.low, entry.high
    if frame.low >= frame.target:
        return int(frame.low)
    return int(frame.high) if frame.high < frame.target else OPEN


@inlined
def _fee(edge: int) -> int:
    """Two boxes of a chain or four of a loop, at their mean worth. With unequal points that is a guess."""
    boxes = 4 if low_end(edge) == RING else 2
    return boxes if worth(edge) == length(edge) else boxes * worth(edge) // length(edge)


@inlined
def _list_moves(frame: Frame, joints: Joints) -> None:
    count, best, threes = 0, -frame.total, frame.joints & ~frame.fours
    # Of the short chains that touch no joint, only the smallest need be tried; so too the long, and the loops.
    short = long = loop = OPEN * MAX_EDGES
    for index in range(frame.size):
        edge = frame.edges[index]
        one, other = low_end(edge), high_end(edge)
        ceiling = frame.total - 2 * worth(edge) if length(edge) < LONG else _fee(edge) - worth(edge)
        frame.child_keys[index] = _NO_KEY
        if ceiling < frame.target:
            best = max(best, ceiling)
        elif one == RING:
            loop = min(loop, worth(edge) * MAX_EDGES + index)
        elif other == GROUND and length(edge) < LONG:
            short = min(short, worth(edge) * MAX_EDGES + index)
        elif other == GROUND:
            long = min(long, worth(edge) * MAX_EDGES + index)
        else:
            # Central moves split the board and merges shrink it. Ties go the same way everywhere, which
            # makes for more transpositions.
            merges = (threes >> one & 1) + (threes >> other & 1)
            rank = joints.centrality[one] + joints.centrality[other] + 4 * merges + 8 * (one != GROUND)
            frame.moves[count] = _move(rank, edge, index)
            count += 1
    for choice in (short, long, loop):
        if choice < OPEN * MAX_EDGES:
            frame.moves[count] = _move(0, frame.edges[choice & _INDEX], choice & _INDEX)
            count += 1
    frame.move_count, frame.best = count, best


@inlined
def _move(rank: int, edge: int, index: int) -> int:
    return (rank - 24 * min(length(edge), 6) << 16 | edge & ENDS) * MAX_EDGES + index


@inlined
def _look_ahead(frame: Frame, child: Frame, joints: Joints, labels: Labels, memo: Memo) -> None:
    """Drop the moves that the table refutes, and stop at one that it proves."""
    for number in range(frame.move_count):
        index = frame.moves[number] & _INDEX
        if length(frame.edges[index]) < LONG:
            cut(frame, index, child, joints)
            frame.child_keys[index] = key_of(child, joints, labels)
            expect(memo, frame.child_keys[index])
    for number in range(frame.move_count - 1, -1, -1):
        index = frame.moves[number] & _INDEX
        key, gift = frame.child_keys[index], worth(frame.edges[index])
        entry = memo[slot_of(memo, key)]
        if key == _NO_KEY or entry.key != key:
            continue
        if -gift - entry.high >= frame.target:
            frame.best = -gift - entry.high
            return
        if -gift - entry.low < frame.target:
            frame.best = max(frame.best, -gift - entry.low)
            frame.move_count -= 1
            frame.moves[number] = frame.moves[frame.move_count]


@inlined
def _start_move(frame: Frame, child: Frame, joints: Joints) -> None:
    frame.move_count -= 1
    move = frame.moves[frame.move_count]
    for number in range(frame.move_count):
        move, frame.moves[number] = max(move, frame.moves[number]), min(move, frame.moves[number])
    edge = frame.edges[move & _INDEX]
    frame.gift, frame.cap = cut(frame, move & _INDEX, child, joints), OPEN
    frame.fee = _fee(edge) if length(edge) >= LONG else 0
    child.key = frame.child_keys[move & _INDEX]
    child.target = frame.target + frame.gift - 2 * frame.fee if frame.fee else 1 - frame.target - frame.gift


@inlined
def _absorb(frame: Frame, child: Frame, bound: int) -> bool:
    """Take in the child's bound. Returns False if the same child must now be searched with a new target."""
    if frame.fee:
        value = frame.cap = bound + 2 * frame.fee - frame.gift
        if value >= frame.target:
            frame.fee, child.target = 0, 1 - frame.target - frame.gift
            return False
    else:
        value = min(frame.cap, -frame.gift - bound)
    frame.best = max(frame.best, value)
    return True


@inlined
def _finish(frame: Frame, memo: Memo, nodes: int) -> int:
    entry = memo[slot_of(memo, frame.key)]
    entry.key, entry.work = frame.key, min(nodes - frame.nodes_before, 1 << 30)
    entry.low, entry.high = (
        (frame.best, frame.high) if frame.best >= frame.target else (frame.low, frame.best)
    )
    return int(frame.best)
