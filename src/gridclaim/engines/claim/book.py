"""The opening book: exact values for the first moves on the largest boards that a sweep can solve.

A board's page has one byte for every set of up to a few taken sites, smaller sets first and in colexicographic
order within a size. `python -m gridclaim.engines.claim.make_book` writes it.
"""

from functools import cache
from math import comb
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from gridclaim.core.claim import Claim, set_bits

PATH = Path(__file__).with_name("book.npz")
MOST_SITES = 31
_SITES_AFTER = 25
_DEEPEST = 5


def depth(board: Claim) -> int:
    """The most taken sites that the board's page covers; 0 or less if it has no page."""
    sites = len(board.grid.sites)
    return min(_DEEPEST, sites - _SITES_AFTER) if sites <= MOST_SITES else 0


def page_name(board: Claim) -> str:
    return f"{board.game}-{min(board.rows, board.cols)}x{max(board.rows, board.cols)}"


def move_values(position: Claim) -> dict[int, int] | None:
    if position.points or position.taken.bit_count() >= depth(position):
        return None
    page, sites, values = _page(page_name(position)), _sites_on_page(position), {}
    taken = [sites[site] for site in set_bits(position.taken)]
    smaller_sets = sum(comb(len(sites), size) for size in range(len(taken) + 1))
    for site in position.free_sites():
        rank = sum(comb(each, place) for place, each in enumerate(sorted([*taken, sites[site]]), 1))
        gain, rest = len(position.closed_by(site)), int(page[smaller_sets + rank])
        values[site] = gain + rest if gain else -rest
    return values


@cache
def _page(name: str) -> NDArray[np.int8]:
    with np.load(PATH) as pages:
        return np.asarray(pages[name])


def _sites_on_page(position: Claim) -> list[int]:
    """A board that is taller than wide uses the page of its mirror image."""
    if position.rows <= position.cols:
        return list(range(len(position.grid.sites)))
    mirrored = type(position)(position.cols, position.rows).grid.sites
    return [mirrored.index(tuple((col, row) for row, col in dots)) for dots in position.grid.sites]
