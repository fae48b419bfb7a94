"""Dots on up to 64 sites, in one word: a bit for each free dot, and for a square the bit of its top left dot."""

from typing import Any

import numpy as np

from gridclaim.engines.jit import helper, inlined
from gridclaim.engines.simd import lowest_bit, popcount

MOST_DOTS = 64
PLANES = 4
_NO_FEE = 1 << 20

# `planes[n]` has the squares whose worth has bit n. `salt` keeps the keys of different boards apart.
# `forks` is scratch space.
LAYOUT = np.dtype(
    [(name, np.int64) for name in ("width", "squares", "salt")]
    + [("planes", np.int64, PLANES), ("centrality", np.int64, MOST_DOTS), ("forks", np.int64, MOST_DOTS)]
)
Layout = Any


@inlined
def corners(layout: Layout, squares: int) -> int:
    squares |= squares << 1
    return int(squares | squares << layout.width)


@inlined
def touching(layout: Layout, dots: int) -> int:
    dots |= dots >> 1 & ~(-1 << 63)
    return int((dots | dots >> layout.width) & layout.squares)


@inlined
def worth(layout: Layout, squares: int) -> int:
    points = 0
    for plane in range(PLANES):
        points += popcount(squares & layout.planes[plane]) << plane
    return points


@inlined
def short_squares(layout: Layout, free: int) -> tuple[int, int]:
    """The squares with exactly one free corner, and those with exactly two."""
    below = free >> layout.width
    odd_top, both_top = free ^ free >> 1, free & free >> 1
    odd_below, both_below = below ^ below >> 1, below & below >> 1
    ones = (odd_top ^ odd_below) & ~(both_top | both_below)
    twos = odd_top & odd_below | (both_top ^ both_below) & ~(odd_top | odd_below)
    return ones & layout.squares, twos & layout.squares


@inlined
def captures(layout: Layout, free: int) -> int:
    return corners(layout, short_squares(layout, free)[0]) & free


@inlined
def after_captures(layout: Layout, free: int, alarms: int) -> int:
    """The dots left after every capture, or as soon as one of `alarms` is taken."""
    while True:
        taken = captures(layout, free)
        free ^= taken
        if not taken or taken & alarms:
            return free


@helper
def cheapest_fee(layout: Layout, offered: int, rest: int, enough: int) -> int:
    """The fewest points that the taker can leave so as not to move first in `rest`, or 0 if there is no way.

    Any fee of `enough` or less will do.
    """
    fee, closing = _NO_FEE, ~touching(layout, rest)
    candidates = offered & ~rest & ~captures(layout, offered)
    while candidates and fee > enough:
        spared = 1 << lowest_bit(candidates)
        candidates ^= spared
        around = touching(layout, spared)
        # The spared dot must not become a capture, so each of its neighbours is either taken or kept.
        layout.forks[0], layout.forks[1], forks = offered, spared, 2
        while forks:
            forks -= 2
            free, kept = layout.forks[forks], layout.forks[forks + 1]
            while worth(layout, touching(layout, kept) & closing) < fee:
                ones, twos = short_squares(layout, free)
                kept |= corners(layout, twos & around) & free
                allowed = corners(layout, ones) & free & ~kept
                if allowed & ~corners(layout, around):
                    free ^= allowed & ~corners(layout, around)
                elif allowed:
                    layout.forks[forks], layout.forks[forks + 1] = free, kept | allowed & -allowed
                    free, forks = free ^ allowed & -allowed, forks + 2
                else:
                    # Anything left that is not a capture already would let the opponent decline in turn.
                    if free ^ spared ^ rest == captures(layout, free ^ spared):
                        fee = min(fee, worth(layout, touching(layout, free) & closing))
                    break
    return fee if fee < _NO_FEE else 0
