"""Null-window alpha-beta over positions with nothing to capture: what the searches of both games share.

With v the value of what is left, a move that gives g points is worth -(g + v). If the opponent can decline for
a fee f, it is worth the lesser of that and v + 2f - g, and so never more than f - g.

Each search keeps a stack of frames in place of recursion, which lets it stop at any node. It returns a bound on
the value of the first frame: a floor if that is the target or more, and otherwise a ceiling. `nodes[0]` counts
the nodes searched, and the result is OPEN if that reaches `nodes[1]` or if `stop` is raised.
"""

from typing import Any

import numpy as np

from gridclaim.engines.claim.kernels.memo import Memo, slot_of
from gridclaim.engines.jit import inlined

OPEN = 1 << 20
"""In place of a bound: the search is not finished."""

MOST_MOVES = 128
INDEX = MOST_MOVES - 1
"""A move is an index in these bits, under its rank in the order of trial."""

# `fee` is that of the move in hand while its decline is being searched, and `cap` what the decline came to.
WINDOW_FIELDS = [
    *((name, np.int64) for name in ("key", "target", "low", "high", "best", "nodes_before")),
    *((name, np.int64) for name in ("move_count", "gift", "fee", "cap")),
    ("moves", np.int64, MOST_MOVES),
]
SearchFrame = Any


@inlined
def settles(frame: SearchFrame, entry: Any, key: int) -> bool:
    """Narrow the frame's bounds by the entry, if it has this key. Returns whether they decide the target."""
    if entry.key == key:
        frame.low, frame.high = max(frame.low, entry.low), min(frame.high, entry.high)
    return not frame.low < frame.target <= frame.high


@inlined
def deciding_bound(frame: SearchFrame) -> int:
    return int(frame.low if frame.low >= frame.target else frame.high)


@inlined
def foresee(frame: SearchFrame, number: int, gift: int, entry: Any, is_firm: bool) -> None:
    """Use the entry of a move's child to drop the move, or to prove it if it cannot be declined."""
    if -gift - entry.low < frame.target:
        frame.best = max(frame.best, -gift - entry.low)
        frame.move_count -= 1
        frame.moves[number] = frame.moves[frame.move_count]
    elif is_firm and -gift - entry.high >= frame.target:
        frame.best = max(frame.best, -gift - entry.high)


@inlined
def next_index(frame: SearchFrame) -> int:
    """Remove the move of the highest rank."""
    frame.move_count -= 1
    move = frame.moves[frame.move_count]
    for number in range(frame.move_count):
        move, frame.moves[number] = max(move, frame.moves[number]), min(move, frame.moves[number])
    return int(move & INDEX)


@inlined
def aim(frame: SearchFrame, child: SearchFrame, gift: int, fee: int) -> None:
    """Set the child's first target. A fee of 0 means that the gift cannot be declined."""
    frame.gift, frame.fee, frame.cap = gift, fee, OPEN
    child.target = frame.target + gift - 2 * fee if fee else 1 - frame.target - gift


@inlined
def absorb(frame: SearchFrame, child: SearchFrame, bound: int) -> bool:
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
def finish(frame: SearchFrame, memo: Memo, nodes: int) -> int:
    frame.low, frame.high = (
        (frame.best, frame.high) if frame.best >= frame.target else (frame.low, frame.best)
    )
    entry = memo[slot_of(memo, frame.key)]
    entry.key, entry.low, entry.high = frame.key, frame.low, frame.high
    entry.work = min(nodes - frame.nodes_before, 1 << 30)
    return int(frame.best)
