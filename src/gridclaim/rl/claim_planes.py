"""What a player sees of Dots or Boxes."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from gridclaim.core.claim import MAX_POINTS, Claim
from gridclaim.core.grid import Grid
from gridclaim.rl.common import Observation

# After these comes a plane of captured squares for each player, the observer first.
FREE, TAKEN, WORTH, PROGRESS, CAPTURED = range(5)


def planes_shape(board: Claim) -> tuple[int, int, int]:
    return 2 * board.rows + 1, 2 * board.cols + 1, CAPTURED + board.players


def claim_observation(board: Claim, seat: int) -> Observation:
    site_spots, region_sites = _geometry(board.grid)
    taken = flags(board.taken, len(board.grid.sites))
    planes = np.zeros(planes_shape(board), np.float32)
    planes[*site_spots, FREE] = 1 - taken
    planes[*site_spots, TAKEN] = taken
    squares = planes[1::2, 1::2]
    worth = np.reshape(board.points, (board.rows, board.cols)) / MAX_POINTS if board.points else 1
    progress = taken[region_sites].mean(axis=2)
    squares[..., WORTH] = worth * (progress < 1)
    squares[..., PROGRESS] = progress
    for plane, regions in enumerate(board.captured[seat:] + board.captured[:seat], CAPTURED):
        squares[..., plane] = worth * flags(regions, board.rows * board.cols).reshape(board.rows, -1)
    return {"observation": planes, "action_mask": (1 - taken) * np.int8(seat == board.turn)}


def flags(mask: int, count: int) -> NDArray[np.int8]:
    packed = np.frombuffer(mask.to_bytes(count // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(np.int8)


@lru_cache(maxsize=32)
def _geometry(grid: Grid) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    return np.array(grid.site_spots).T, np.array(grid.regions).reshape(grid.rows, grid.cols, -1)
