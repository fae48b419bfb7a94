"""Each game's side of the alpha-beta search: how a settled position is handed to its kernel."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from gridclaim.engines.claim import sampling
from gridclaim.engines.claim.kernels import boxes_search, dots_search
from gridclaim.engines.claim.kernels.coins import GROUND, HIGH_END_SHIFT, JOINTS, RING, collapse
from gridclaim.engines.claim.kernels.dots import LAYOUT, MOST_DOTS, PLANES
from gridclaim.engines.claim.kernels.keys import LABELS
from gridclaim.engines.claim.kernels.window import MOST_MOVES
from gridclaim.engines.claim.working import LONGEST_SURE_RUN, WorkingPosition
from gridclaim.engines.claim.workspace import Workspace
from gridclaim.engines.simd import Flag, Words


class Space(Protocol):
    """`tangle` counts the moves that make the search hard. Each one more about doubles its work."""

    tangle: int
    site_ranks: list[int]

    def snapshot(self) -> Any:
        """The working position as it now stands."""

    def bound(self, snapshot: Any, target: int, workspace: Workspace, flag: Flag) -> int: ...


def dots_space(working: WorkingPosition) -> Space | None:
    return _DotsSpace(working) if len(working.position.grid.sites) <= MOST_DOTS else None


def boxes_space(working: WorkingPosition) -> Space | None:
    if len(working.moves) > LONGEST_SURE_RUN:
        return None
    space = _BoxesSpace(working)
    return space if space.fits else None


class _Collapsed(NamedTuple):
    fits: bool
    frame: Any
    joints: Any


class _BoxesSpace:
    def __init__(self, working: WorkingPosition) -> None:
        self._board, self._centrality = (
            working.board,
            _centrality(working.position.rows, working.position.cols),
        )
        self._marks, self._labels = np.empty(len(self._centrality) + 1, np.int64), np.zeros(1, LABELS)
        self._stack = np.empty(MOST_MOVES + 2, boxes_search.FRAME)
        self.site_ranks = np.append(self._centrality, -8)[working.board.site_regions].sum(axis=1).tolist()
        self.fits, frame, _ = self.snapshot()
        edges = set(frame["edges"][0, : frame["size"][0]].tolist())
        # The ground is the lowest end, so an edge meets a joint if and only if its higher end is one.
        self.tangle = sum((edge >> HIGH_END_SHIFT & RING) not in (GROUND, RING) for edge in edges)

    def snapshot(self) -> _Collapsed:
        frame, joints = np.zeros(1, boxes_search.FRAME), np.zeros(1, JOINTS)
        return _Collapsed(collapse(self._board, self._centrality, self._marks, frame, joints), frame, joints)

    def bound(self, snapshot: _Collapsed, target: int, workspace: Workspace, flag: Flag) -> int:
        self._stack[:1] = snapshot.frame
        self._stack["target"][0] = target
        tables = workspace.memo, workspace.recent
        return boxes_search.search(self._stack, snapshot.joints, self._labels, *tables, workspace.nodes, flag)


class _DotsSpace:
    def __init__(self, working: WorkingPosition) -> None:
        position, self._working = working.position, working
        self._stack, self._layout = np.empty(MOST_DOTS + 2, dots_search.FRAME), np.zeros(1, LAYOUT)
        self.site_ranks = _centrality(position.rows + 1, position.cols + 1).tolist()
        top_lefts = np.array([sites[0] for sites in position.grid.regions], np.int64)
        layout, worths = self._layout[0], working.board.worths[:-1]
        layout["width"], layout["squares"] = position.cols + 1, _word(top_lefts)
        layout["salt"] = hash((position.rows, position.cols, *worths.tolist()))
        layout["planes"] = [_word(top_lefts[worths >> plane & 1 == 1]) for plane in range(PLANES)]
        layout["centrality"][: len(self.site_ranks)] = self.site_ranks
        gifts, total = sampling.gifts(working, working.free_sites()).tolist(), working.open_points()
        self.tangle = sum((gift == 0) + (4 * gift < total) for gift in gifts) // 2

    def snapshot(self) -> tuple[int, int]:
        return _word(self._working.free_sites()), self._working.open_points()

    def bound(self, snapshot: tuple[int, int], target: int, workspace: Workspace, flag: Flag) -> int:
        first = self._stack[0]
        first["free"], first["total"], first["target"] = *snapshot, target
        return dots_search.search(self._stack, self._layout, workspace.memo, workspace.nodes, flag)


def _word(bits: Words) -> int:
    return int(np.bitwise_or.reduce(1 << bits))


def _centrality(rows: int, cols: int) -> Words:
    """For each place in a grid, from 16 at the centre down to about 0 in the corners."""
    across, down = np.abs(2 * np.arange(cols) - cols + 1), np.abs(2 * np.arange(rows) - rows + 1)
    return np.asarray(16 - 16 * np.add.outer(down, across) // (rows + cols - 1), np.int64).ravel()
