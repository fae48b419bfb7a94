"""The search of window.py on the graphs of Boxes."""

from typing import Any

import numpy as np

from gridclaim.engines.claim.kernels.coins import (
    ENDS,
    GRAPH_FIELDS,
    GROUND,
    LONG,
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
from gridclaim.engines.claim.kernels.window import (
    INDEX,
    MOST_MOVES,
    OPEN,
    WINDOW_FIELDS,
    SearchFrame,
    absorb,
    aim,
    deciding_bound,
    finish,
    foresee,
    next_index,
    settles,
)
from gridclaim.engines.jit import inlined, kernel
from gridclaim.engines.simd import Flag, Words, is_raised

# A frame's `key` is its shape key, or 0 until that is needed. The children's keys are by edge.
FRAME = np.dtype(
    [*GRAPH_FIELDS, *WINDOW_FIELDS, ("quick_key", np.int64), ("tried", np.int64)]
    + [(name, np.int64, MOST_MOVES) for name in ("child_keys", "child_shapes")]
)
# Once this many moves have failed, most of the rest will be needed.
_TRIES_BEFORE_SHAPES = 1
_KEYS_AHEAD = 2


@kernel
def search(
    stack: Any, joints_in: Any, labels_in: Any, memo: Memo, recent: Memo, nodes: Words, stop: Flag
) -> int:
    joints, labels, ply = joints_in[0], labels_in[0], 0
    name_joints(joints)
    stack[0].quick_key, stack[0].key = quick_key(stack[0], joints, labels), 0
    while True:
        frame = stack[ply]
        if _is_known(frame, joints, labels, memo, recent):
            bound = deciding_bound(frame)
        elif nodes[0] >= nodes[1] or is_raised(stop):
            return OPEN
        else:
            bound, frame.nodes_before = OPEN, nodes[0]
            nodes[0] += 1
            _look_ahead(frame, recent)
        while bound == OPEN or (ply and absorb(stack[ply - 1], stack[ply], bound)):
            ply -= bound != OPEN
            if stack[ply].tried == _TRIES_BEFORE_SHAPES and stack[ply].best < stack[ply].target:
                _look_up_shapes(stack[ply], stack[ply + 1], joints, labels, memo, recent)
            if _start_move(stack[ply], stack[ply + 1], joints):
                ply += 1
                break
            bound = finish(stack[ply], memo, nodes[0])
            _note(stack[ply], recent)
        if ply == 0:
            return bound


@inlined
def _is_known(frame: SearchFrame, joints: Joints, labels: Labels, memo: Memo, recent: Memo) -> bool:
    """Whether the tables decide the target. If not, the moves are listed."""
    frame.low, frame.high = -frame.total, frame.total
    if settles(frame, recent[home_of(recent, frame.quick_key)], frame.quick_key):
        return True
    if not frame.key:
        frame.key = shape_key(frame, joints, labels)
    if not settles(frame, memo[slot_of(memo, frame.key)], frame.key):
        _list_moves(frame, joints, labels, recent)
        return False
    _note(frame, recent)
    return True


@inlined
def _note(frame: SearchFrame, recent: Memo) -> None:
    entry = recent[home_of(recent, frame.quick_key)]
    entry.key, entry.low, entry.high = frame.quick_key, frame.low, frame.high


@inlined
def _fee(edge: int) -> int:
    """Two boxes of a chain or four of a loop, at their mean worth. With unequal points that is a guess."""
    boxes = 4 if low_end(edge) == RING else 2
    return boxes if worth(edge) == length(edge) else boxes * worth(edge) // length(edge)


@inlined
def _list_moves(frame: SearchFrame, joints: Joints, labels: Labels, recent: Memo) -> None:
    count, best, threes = 0, -frame.total, frame.joints & ~frame.fours
    key = quick_key(frame, joints, labels)
    # Of the short chains that touch no joint, only the smallest need be tried; so too the long, and the loops.
    short = long = loop = OPEN * MOST_MOVES
    for index in range(frame.size):
        edge = frame.edges[index]
        one, other = low_end(edge), high_end(edge)
        ceiling = frame.total - 2 * worth(edge) if length(edge) < LONG else _fee(edge) - worth(edge)
        if ceiling < frame.target:
            best = max(best, ceiling)
        elif one == RING:
            loop = min(loop, worth(edge) * MOST_MOVES + index)
        elif other == GROUND and length(edge) < LONG:
            short = min(short, worth(edge) * MOST_MOVES + index)
        elif other == GROUND:
            long = min(long, worth(edge) * MOST_MOVES + index)
        else:
            frame.moves[count] = _move(_promise(edge, threes, joints, labels), edge, index)
            count += 1
    for choice in (short, long, loop):
        if choice < OPEN * MOST_MOVES:
            frame.moves[count] = _move(0, frame.edges[choice & INDEX], choice & INDEX)
            count += 1
    frame.move_count, frame.best, frame.tried = count, best, 0
    for number in range(count):
        index = frame.moves[number] & INDEX
        frame.child_keys[index] = quick_key_after(key, frame.edges[index], threes, joints, labels)
        frame.child_shapes[index] = 0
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
    return (rank - 8 * min(length(edge), 6) << 16 | edge & ENDS) * MOST_MOVES + index


@inlined
def _look_ahead(frame: SearchFrame, recent: Memo) -> None:
    for number in range(frame.move_count - 1, -1, -1):
        index = frame.moves[number] & INDEX
        key, edge = frame.child_keys[index], frame.edges[index]
        entry = recent[home_of(recent, key)]
        if entry.key == key and length(edge) < LONG:
            foresee(frame, number, worth(edge), entry, True)


@inlined
def _look_up_shapes(
    frame: SearchFrame, child: SearchFrame, joints: Joints, labels: Labels, memo: Memo, recent: Memo
) -> None:
    """Each entry is read a few keys after it was asked for, so that the wait for memory is spent on those."""
    for ahead in range(frame.move_count - 1, -1 - _KEYS_AHEAD, -1):
        if ahead >= 0:
            index = frame.moves[ahead] & INDEX
            cut(frame, index, child, joints)
            frame.child_shapes[index] = shape_key(child, joints, labels)
            expect(memo, frame.child_shapes[index])
        number = ahead + _KEYS_AHEAD
        if number >= frame.move_count:
            continue
        index = frame.moves[number] & INDEX
        key, edge = frame.child_shapes[index], frame.edges[index]
        entry = memo[slot_of(memo, key)]
        if entry.key == key and length(edge) < LONG:
            foresee(frame, number, worth(edge), entry, True)
            note = recent[home_of(recent, frame.child_keys[index])]
            note.key, note.low, note.high = frame.child_keys[index], entry.low, entry.high
            if frame.best >= frame.target:
                return


@inlined
def _start_move(frame: SearchFrame, child: SearchFrame, joints: Joints) -> bool:
    """Returns False if no move is left that needs a search."""
    if frame.best >= frame.target or not frame.move_count:
        return False
    index = next_index(frame)
    edge, child.quick_key, child.key = frame.edges[index], frame.child_keys[index], frame.child_shapes[index]
    frame.tried += 1
    aim(frame, child, cut(frame, index, child, joints), _fee(edge) if length(edge) >= LONG else 0)
    return True
