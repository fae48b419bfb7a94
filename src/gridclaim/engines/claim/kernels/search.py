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
from gridclaim.engines.claim.kernels.keys import Labels, name_joints, quick_key, quick_key_after, shape_key
from gridclaim.engines.claim.kernels.memo import Memo, expect, home_of, slot_of
from gridclaim.engines.jit import inlined, kernel
from gridclaim.engines.simd import Flag, Words, is_raised

# A graph, and the state of the search at it. A move is its edge's index under its rank in the order of trial.
# `fee` is that of the move in hand while its decline is being searched, and `cap` what the decline came to.
_STATE = (
    "quick_key",
    "shape_key",
    "target",
    "low",
    "high",
    "best",
    "nodes_before",
    "move_count",
    "gift",
    "fee",
    "cap",
)
FRAME = np.dtype(
    GRAPH_FIELDS
    + [(name, np.int64) for name in _STATE]
    + [(name, np.int64, MAX_EDGES) for name in ("moves", "child_keys")]
)
Frame = Any

OPEN = 1 << 20
"""In place of a value: the search is not finished."""

_INDEX = MAX_EDGES - 1


@kernel
def search(
    stack: Any,
    joints_in: Any,
    labels_in: Any,
    memo: Memo,
    recent: Memo,
    target: int,
    nodes: Words,
    stop: Flag,
) -> int:
    """A bound on the value of `stack[0]`: a floor if it is `target` or more, and otherwise a ceiling.

    `nodes[0]` counts the nodes searched. The result is OPEN if that reaches `nodes[1]`, or `stop` is raised.
    """
    joints, labels, ply = joints_in[0], labels_in[0], 0
    name_joints(joints)
    stack[0].target, stack[0].quick_key = target, quick_key(stack[0], joints, labels)
    while True:
        frame = stack[ply]
        bound = _open(frame, joints, labels, memo, recent)
        if bound == OPEN:
            if nodes[0] >= nodes[1] or is_raised(stop):
                return OPEN
            frame.nodes_before = nodes[0]
            nodes[0] += 1
            _look_ahead(frame, recent)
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
            bound = _finish(frame, memo, recent, nodes[0])
        ply += 1


@inlined
def _open(frame: Frame, joints: Joints, labels: Labels, memo: Memo, recent: Memo) -> int:
    """A bound that is known already and settles the matter, or else OPEN, with the moves listed."""
    frame.low, frame.high = -frame.total, frame.total
    noted = recent[home_of(recent, frame.quick_key)]
    if not _settles(frame, noted, frame.quick_key):
        frame.shape_key = shape_key(frame, joints, labels)
        expect(memo, frame.shape_key)
        _list_moves(frame, joints, labels, recent)  # While that entry arrives.
        if not _settles(frame, memo[slot_of(memo, frame.shape_key)], frame.shape_key):
            return OPEN
        noted.key, noted.low, noted.high = frame.quick_key, frame.low, frame.high
    return int(frame.low if frame.low >= frame.target else frame.high)


@inlined
def _settles(frame: Frame, entry: Any, key: int) -> bool:
    if entry.key == key:
        frame.low, frame.high = max(frame.low, entry.low), min(frame.high, entry.high)
    return not frame.low < frame.target <= frame.high


@inlined
def _fee(edge: int) -> int:
    """Two boxes of a chain or four of a loop, at their mean worth. With unequal points that is a guess."""
    boxes = 4 if low_end(edge) == RING else 2
    return boxes if worth(edge) == length(edge) else boxes * worth(edge) // length(edge)


@inlined
def _list_moves(frame: Frame, joints: Joints, labels: Labels, recent: Memo) -> None:
    count, best, threes = 0, -frame.total, frame.joints & ~frame.fours
    key = quick_key(frame, joints, labels)
    # Of the short chains that touch no joint, only the smallest need be tried; so too the long, and the loops.
    short = long = loop = OPEN * MAX_EDGES
    for index in range(frame.size):
        edge = frame.edges[index]
        one, other = low_end(edge), high_end(edge)
        ceiling = frame.total - 2 * worth(edge) if length(edge) < LONG else _fee(edge) - worth(edge)
        if ceiling < frame.target:
            best = max(best, ceiling)
        elif one == RING:
            loop = min(loop, worth(edge) * MAX_EDGES + index)
        elif other == GROUND and length(edge) < LONG:
            short = min(short, worth(edge) * MAX_EDGES + index)
        elif other == GROUND:
            long = min(long, worth(edge) * MAX_EDGES + index)
        else:
            frame.moves[count] = _move(_promise(edge, threes, joints, labels), edge, index)
            count += 1
    for choice in (short, long, loop):
        if choice < OPEN * MAX_EDGES:
            frame.moves[count] = _move(0, frame.edges[choice & _INDEX], choice & _INDEX)
            count += 1
    frame.move_count, frame.best = count, best
    for number in range(count):
        index = frame.moves[number] & _INDEX
        frame.child_keys[index] = quick_key_after(key, frame.edges[index], threes, joints, labels)
        expect(recent, frame.child_keys[index])


@inlined
def _promise(edge: int, threes: int, joints: Joints, labels: Labels) -> int:
    """Central moves split the board, merges shrink it, and long chains leave the opponent fewer moves."""
    rank = 14 * (low_end(edge) != GROUND)
    for end in (low_end(edge), high_end(edge)):
        makes_long = labels.lengths[end] - length(edge) + 1 >= LONG
        rank += joints.centrality[end] + (threes >> end & 1) * (2 + 10 * makes_long)
    return rank


@inlined
def _move(rank: int, edge: int, index: int) -> int:
    # Ties go the same way everywhere, which makes for more transpositions.
    return (rank - 8 * min(length(edge), 6) << 16 | edge & ENDS) * MAX_EDGES + index


@inlined
def _look_ahead(frame: Frame, recent: Memo) -> None:
    """Drop the moves that the table refutes, and stop at one that it proves."""
    for number in range(frame.move_count - 1, -1, -1):
        index = frame.moves[number] & _INDEX
        key, gift = frame.child_keys[index], worth(frame.edges[index])
        entry = recent[home_of(recent, key)]
        if entry.key != key or length(frame.edges[index]) >= LONG:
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
    child.quick_key = frame.child_keys[move & _INDEX]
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
def _finish(frame: Frame, memo: Memo, recent: Memo, nodes: int) -> int:
    low, high = (frame.best, frame.high) if frame.best >= frame.target else (frame.low, frame.best)
    entry = memo[slot_of(memo, frame.shape_key)]
    entry.key, entry.low, entry.high = frame.shape_key, low, high
    entry.work = min(nodes - frame.nodes_before, 1 << 30)
    entry = recent[home_of(recent, frame.quick_key)]
    entry.key, entry.low, entry.high = frame.quick_key, low, high
    return int(frame.best)
