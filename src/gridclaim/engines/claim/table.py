"""Exact values of a position and of all that can follow it, for either game, with or without points."""

import time

import numpy as np

from gridclaim.core.claim import Claim
from gridclaim.engines.claim.deadline import Deadline
from gridclaim.engines.claim.kernels.sweep import (
    BLOCK,
    BLOCK_BITS,
    PATTERNS,
    REGIONS_PER_SITE,
    fill_steps,
    sweep,
)
from gridclaim.engines.simd import aligned

_MOST_SITES = 40
_BLOCKS_AT_A_TIME = 1024
_LARGEST_KEPT = 1 << 30
# Faster than any processor, so that a hopeless sweep does not even ask for its memory.
_SUBSETS_PER_SECOND = 2**32
# A sweep's speed is judged once it has used this share of its time.
_TRIAL_SHARE = 0.1


class Table:
    """A value for each subset of the sites that are free in `start`."""

    def __init__(self, start: Claim) -> None:
        self._start = start
        self._bits = {site: 1 << number for number, site in enumerate(start.free_sites())}
        self.values = aligned(max(BLOCK, 1 << len(self._bits)), _value_type(start))

    def fill(self, deadline: Deadline) -> bool:
        """Returns False as soon as it is plain that the time will not do."""
        regions, worths = np.zeros((2, max(len(self._bits), BLOCK_BITS), REGIONS_PER_SITE), np.int64)
        for number, site in enumerate(self._bits):
            for slot, (sites, worth) in enumerate(self._regions_at(site)):
                regions[number, slot], worths[number, slot] = sites, worth
        steps = aligned(len(regions) * PATTERNS * BLOCK, self.values.dtype).reshape(-1, PATTERNS, BLOCK)
        fill_steps(steps, regions, worths, np.iinfo(steps.dtype).min)
        blocks, rows = len(self.values) // BLOCK, np.empty(len(regions), np.int64)
        since, allowed = time.perf_counter(), deadline.remaining
        for first in range(0, blocks, _BLOCKS_AT_A_TIME):
            spent, remaining = time.perf_counter() - since, deadline.remaining
            is_behind = spent > _TRIAL_SHARE * allowed and spent * (blocks - first) > remaining * first
            if first and (is_behind or not remaining):
                return False
            sweep(self.values, steps, regions, rows, first, min(blocks, first + _BLOCKS_AT_A_TIME))
        return True

    def covers(self, position: Claim) -> bool:
        start = self._start
        same_board = (start.game, start.rows, start.cols, start.points)
        return same_board == (position.game, position.rows, position.cols, position.points) and (
            not start.taken & ~position.taken
        )

    def move_values(self, position: Claim) -> dict[int, int]:
        sites, values = position.free_sites(), {}
        subset = sum(self._bits[site] for site in sites)
        for site in sites:
            gain = sum(map(position.worth, position.closed_by(site)))
            rest = int(self.values[subset ^ self._bits[site]])
            values[site] = gain + rest if gain else -rest
        return values

    def _regions_at(self, site: int) -> list[tuple[int, int]]:
        grid = self._start.grid
        return [
            (sum(self._bits.get(each, 0) for each in grid.regions[region]), self._start.worth(region))
            for region in grid.site_regions[site]
        ]


class _Shelf:
    """Keeps the latest table, because one sweep serves the rest of a game. Threads may share it."""

    def __init__(self) -> None:
        self._kept: Table | None = None

    def find(self, position: Claim) -> Table | None:
        kept = self._kept
        return kept if kept and kept.covers(position) else None

    def find_or_make(self, position: Claim, memory: int, deadline: Deadline) -> Table | None:
        if table := self.find(position):
            return table
        sites = free_count(position)
        if sites > _MOST_SITES or np.dtype(_value_type(position)).itemsize << sites > memory:
            return None
        if 1 << sites > max(BLOCK * _BLOCKS_AT_A_TIME, deadline.remaining * _SUBSETS_PER_SECOND):
            return None
        self.clear()
        try:
            table = Table(position)
        except MemoryError:
            return None
        if not table.fill(deadline):
            return None
        if table.values.nbytes <= _LARGEST_KEPT:
            self._kept = table
        return table

    def clear(self) -> None:
        self._kept = None


shelf = _Shelf()


def free_count(position: Claim) -> int:
    return len(position.grid.sites) - position.taken.bit_count()


def _value_type(position: Claim) -> type[np.int8] | type[np.int16]:
    regions = {region for site in position.free_sites() for region in position.grid.site_regions[site]}
    return np.int8 if sum(map(position.worth, regions)) <= np.iinfo(np.int8).max else np.int16
