"""The search of window.py for Dots. Its results are no proofs: it overlooks declines that can be declined in turn.

Captures in Dots snowball, so most moves give away too much to need a search, and few positions matter.
"""

from typing import Any

import numpy as np

from gridclaim.engines.claim.kernels.dots import (
    MOST_DOTS,
    Layout,
    after_captures,
    cheapest_fee,
    corners,
    short_squares,
    touching,
    worth,
)
from gridclaim.engines.claim.kernels.memo import Memo, expect, slot_of, stir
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
from gridclaim.engines.simd import Flag, Words, is_raised, lowest_bit

# For each dot, `rests` has the dots that are free after it and its gift, and `gifts` the points.
FRAME = np.dtype(
    [*WINDOW_FIELDS, ("free", np.int64), ("total", np.int64)]
    + [(name, np.int64, MOST_DOTS) for name in ("rests", "gifts")]
)


@kernel
def search(stack: Any, layout_in: Any, memo: Memo, nodes: Words, stop: Flag) -> int:
    layout, ply = layout_in[0], 0
    while True:
        frame = stack[ply]
        frame.key, frame.low, frame.high = _key(layout, frame.free), -frame.total, frame.total
        if settles(frame, memo[slot_of(memo, frame.key)], frame.key):
            bound = deciding_bound(frame)
        elif nodes[0] >= nodes[1] or is_raised(stop):
            return OPEN
        else:
            bound, frame.nodes_before = OPEN, nodes[0]
            nodes[0] += 1
            _list_moves(frame, layout, memo)
        while bound == OPEN or (ply and absorb(stack[ply - 1], stack[ply], bound)):
            ply -= bound != OPEN
            if _start_move(stack[ply], stack[ply + 1], layout):
                ply += 1
                break
            bound = finish(stack[ply], memo, nodes[0])
        if ply == 0:
            return bound


@inlined
def _key(layout: Layout, free: int) -> int:
    return stir(stir(free ^ layout.salt))


@inlined
def _list_moves(frame: SearchFrame, layout: Layout, memo: Memo) -> None:
    frame.best, frame.move_count = -frame.total, 0
    dots, ruinous = frame.free, 0
    giving = corners(layout, short_squares(layout, dots)[1])
    while dots:
        dot = lowest_bit(dots)
        dots &= dots - 1
        rest, gift = frame.free ^ 1 << dot, 0
        if giving >> dot & 1:
            # A dot that gives away a ruinous one gives at least as much.
            rest = after_captures(layout, rest, ruinous)
            gift = frame.total - worth(layout, touching(layout, rest))
        if ruinous & ~rest:
            ruinous |= 1 << dot
        elif frame.total - 2 * gift < frame.target:
            ruinous |= 1 << dot
            frame.best = max(frame.best, frame.total - 2 * gift)
        else:
            frame.rests[dot], frame.gifts[dot] = rest, gift
            frame.moves[frame.move_count] = (16 * layout.centrality[dot] - gift) * MOST_MOVES + dot
            frame.move_count += 1
            expect(memo, _key(layout, rest))
    for number in range(frame.move_count - 1, -1, -1):
        dot = frame.moves[number] & INDEX
        key = _key(layout, frame.rests[dot])
        entry = memo[slot_of(memo, key)]
        if entry.key == key:
            foresee(frame, number, frame.gifts[dot], entry, frame.gifts[dot] < 2)


@inlined
def _start_move(frame: SearchFrame, child: SearchFrame, layout: Layout) -> bool:
    """Returns False if no move is left that needs a search."""
    while frame.best < frame.target and frame.move_count:
        dot = next_index(frame)
        child.free, gift = frame.rests[dot], frame.gifts[dot]
        fee = (
            cheapest_fee(layout, frame.free ^ 1 << dot, child.free, gift + frame.target - 1)
            if gift > 1
            else 0
        )
        if fee and fee - gift < frame.target:
            frame.best = max(frame.best, fee - gift)
            continue
        child.total = frame.total - gift
        aim(frame, child, gift, fee)
        return True
    return False
