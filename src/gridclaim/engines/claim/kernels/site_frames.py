"""What the searches share whose position is simply a set of free sites."""

from functools import cache
from typing import Any

import numpy as np

from gridclaim.engines.bit_sets import Bits, get, half, put, set_field
from gridclaim.engines.claim.kernels.fees import Layout
from gridclaim.engines.claim.kernels.memo import SearchMemory, expect, recall, stir
from gridclaim.engines.claim.kernels.window import (
    INDEX,
    MOST_MOVES,
    WINDOW_FIELDS,
    SearchFrame,
    aim,
    foresee,
    settles,
)
from gridclaim.engines.jit import inlined

UNPRICED = -1
"""In place of a fee that has not been worked out."""


@cache
def frame_type(bits: int) -> np.dtype[Any]:
    """For each site that is a move, `rests` has the sites that are free after it and its gift.

    Dots also keeps, for the mover and the opponent, the `ruinous` sites and the most that those are worth.
    """
    sets = [set_field("free", bits), set_field("ruinous", bits, 2), set_field("rests", bits, bits)]
    by_site = [(name, np.int64, bits) for name in ("gifts", "fees", "child_keys")]
    return np.dtype([*WINDOW_FIELDS, ("total", np.int64), ("ruin", np.int64, 2), *sets, *by_site])


@inlined
def _key(layout: Layout, free: Bits) -> int:
    return int(stir(stir(half(free, 0) ^ stir(half(free, 1) ^ layout.salt))))


@inlined
def is_known(frame: SearchFrame, layout: Layout, tables: SearchMemory) -> bool:
    frame.key, frame.low, frame.high = _key(layout, get(frame.free, 0)), -frame.total, frame.total
    return settles(frame, recall(tables.memo, frame.key))


@inlined
def add_move(
    frame: SearchFrame,
    layout: Layout,
    tables: SearchMemory,
    site: int,
    rank: int,
    rest: Bits,
    gift: int,
    fee: int,
) -> None:
    put(frame.rests, site, rest)
    frame.gifts[site], frame.fees[site], frame.child_keys[site] = gift, fee, _key(layout, rest)
    frame.moves[frame.move_count] = rank * MOST_MOVES + site
    frame.move_count += 1
    expect(tables.memo, frame.child_keys[site])


@inlined
def look_ahead(frame: SearchFrame, tables: SearchMemory) -> None:
    for number in range(frame.move_count - 1, -1, -1):
        site = frame.moves[number] & INDEX
        facts = recall(tables.memo, frame.child_keys[site])
        foresee(frame, number, frame.gifts[site], facts, frame.fees[site] == 0)


@inlined
def make_move(frame: SearchFrame, child: SearchFrame, site: int) -> None:
    put(child.free, 0, get(frame.rests, site))
    child.total = frame.total - frame.gifts[site]
    aim(frame, child, frame.gifts[site], frame.fees[site])
