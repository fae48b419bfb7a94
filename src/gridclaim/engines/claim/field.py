"""A position in the form that the kernels work on."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from gridclaim.core.claim import Claim
from gridclaim.core.grid import Grid
from gridclaim.engines.claim.kernels.board import NEVER, NONE, Board, settle
from gridclaim.engines.simd import Words

LONGEST_SURE_RUN = 500
"""In a run of up to this many captures, every way of declining is looked at."""


@dataclass(frozen=True)
class Run:
    """A move that captures `gain` points, and the captures of `gift` points that are open after it.

    Whoever makes those can leave `fee` points of them to the other by taking the site `decline`, after captures
    that begin with `lead_in`. Each is None where there is no such thing.
    """

    gain: int
    gift: int
    fee: int | None
    decline: int | None
    lead_in: int | None


class Field:
    """`settle` leaves the board with nothing to capture, which is where every search starts."""

    def __init__(self, position: Claim) -> None:
        self.position = position
        site_regions, regions = _geometry(position.grid)
        count = len(site_regions)
        taken = np.frombuffer(position.taken.to_bytes(count // 8 + 1, "little"), np.uint8)
        free = 1 - np.unpackbits(taken, count=count, bitorder="little").astype(np.int64)
        trail, floors, waiting, candidates, least_fees, starters = np.zeros((6, 2 * count + 4), np.int64)
        self.board = Board(
            site_regions,
            np.array([*(position.points or (1,) * len(regions)), 0], np.int64),
            np.append(free[regions].sum(axis=1), NEVER),
            np.append(np.bitwise_xor.reduce(free[regions] * regions, axis=1), 0),
            free,
            trail,
            np.zeros(1, np.int64),
            floors,
            waiting,
            candidates,
            least_fees,
            starters,
        )
        self.total = self.open_points()

    def settle(self, site: int | None = None, height: int = 0) -> Run:
        """Go back to the position, or to `height` sites after it. Then take the site, and every capture."""
        gain, gift, fee, decline, lead_in = settle(
            self.board, height, NONE if site is None else site, LONGEST_SURE_RUN**2
        )
        if decline == NONE:
            return Run(gain, gift, None, None, None)
        return Run(gain, gift, fee, decline, None if lead_in == NONE else lead_in)

    @property
    def trail(self) -> list[int]:
        """The sites taken since the position, in order."""
        return list(self.board.trail[: self.board.height[0]].tolist())

    def settled(self) -> Claim:
        return replace(self.position, taken=self.position.taken | sum(1 << site for site in self.trail))

    def open_points(self) -> int:
        return int(self.board.worths[self.board.missing > 0].sum())

    def free_sites(self) -> Words:
        return np.flatnonzero(self.board.free).astype(np.int64)

    def quiet_sites(self) -> list[int]:
        is_quiet = self.board.missing[self.board.site_regions].min(axis=1) > 2
        return list(np.flatnonzero(is_quiet & (self.board.free > 0)).tolist())


@lru_cache(maxsize=8)
def _geometry(grid: Grid) -> tuple[Words, Words]:
    width, padding = 2 if len(grid.sites[0]) == 2 else 4, (len(grid.regions),) * 3
    site_regions = [(regions + padding)[:width] for regions in grid.site_regions]
    return np.array(site_regions, np.int64), np.array(grid.regions, np.int64)
