"""The order in which the search tries the moves of Boxes. A move's rank is a sum of the terms of an `Order`."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridclaim.engines.claim.kernels.coins import GROUND, LONG, Graph
from gridclaim.engines.jit import inlined
from gridclaim.engines.simd import Words

_TO_GROUND = 1 << 2 * (LONG + 1)


class Order(NamedTuple):
    """`at_ends` is by the sum of `tally` over the joint's other edges, and `of_joints` by its number at the root.

    `of_gifts` is by the edge's length, and `of_pieces` for a loose short chain, long chain and loop.
    """

    at_ends: NDArray[np.int16]
    of_joints: Words
    of_gifts: Words
    of_pieces: Words
    between_joints: int
    of_a_loop_at_a_joint: int
    of_a_gift_when_ahead: int


@inlined
def tally(graph: Graph, port: int) -> int:
    """Two bits each count edges of length 0, 1, 2 and more, and those to the ground."""
    span = graph.spans[port]
    return (1 << 2 * min(span - 1, LONG)) + _TO_GROUND * (graph.mates[port] == GROUND) if span else 0


def _by_tally(rank: Callable[[int, int, int, int], int]) -> NDArray[np.int16]:
    """`merged` is the length of the chain that the joint becomes, or 0 if it stays a joint."""
    ranks = []
    for to_ground, longs, twos, ones, safe in product(range(4), repeat=5):
        merged = min(1 + ones + 2 * twos + LONG * longs, LONG) if longs + twos + ones + safe == 2 else 0
        ranks.append(rank(merged, to_ground, longs, safe))
    return np.array(ranks, np.int16)


def _fitted_end(merged: int, to_ground: int, longs: int, safe: int) -> int:
    if not merged:
        return 31 * to_ground + 16 * longs - 7 * safe
    return (0, 98, 128, 254)[merged] + (0, 62, 243, 0)[to_ground] - 101 * longs - 27 * safe


_FITTED_ENDS = _by_tally(_fitted_end)
_MERGING_ENDS = _by_tally(lambda merged, *_: (0, 16, 16, 96)[merged])


def fitted_order(centrality: Words) -> Order:
    """It gave the fewest nodes on random positions of 4x4 to 5x5. It favours merges at the graph's rim."""
    gifts, pieces = np.array([0, -117, -170, -441]), np.array([-325, -790, -790])
    return Order(_FITTED_ENDS, centrality * 5 // 2, gifts, pieces, 196, -67, -77)


def central_order(centrality: Words) -> Order:
    """For a board that has hardly any chains yet, which central moves split soonest. There it is twice as fast."""
    gifts, pieces = np.array([0, -64, -128, -220]), np.array([-140, -440, -440])
    return Order(_MERGING_ENDS, centrality * 8, gifts, pieces, 112, 0, 0)
