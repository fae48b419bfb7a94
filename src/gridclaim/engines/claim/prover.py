"""Proofs for Boxes: the bridge from a position's sites to the search on graphs.

With unequal points the search guesses what declining costs, so its results are then only good estimates.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np

from gridclaim.core.claim import Boxes
from gridclaim.engines.claim.deadline import Deadline
from gridclaim.engines.claim.field import LONGEST_SURE_RUN, Field, Run
from gridclaim.engines.claim.kernels.coins import GROUND, JOINTS, MAX_EDGES, RING, collapse
from gridclaim.engines.claim.kernels.keys import LABELS
from gridclaim.engines.claim.kernels.memo import ENTRY
from gridclaim.engines.claim.kernels.search import FRAME, OPEN, search
from gridclaim.engines.simd import Flag, aligned

_USUAL_MEMO_BYTES = 1 << 26
# Up to this tangle, the usual table holds a whole proof. Each edge more about doubles the need.
_USUAL_TANGLE = 31
# A search that has overwritten its table this often needs more memory than it was given.
_NODES_PER_ENTRY = 16
# The small table is this many times smaller, which keeps it in the cache of the processor.
_RECENT = 32


class GaveUpError(Exception):
    """The time or the memory ran out."""


@dataclass
class Move:
    """A site, the graph that it leads to, and the bounds on its value that are proved so far."""

    site: int
    run: Run
    graph: Any
    joints: Any
    low: int
    high: int


class _Workspace:
    def __init__(self, size: int) -> None:
        self.memo = aligned(size // ENTRY.itemsize, ENTRY)
        self.recent = aligned(size // ENTRY.itemsize // _RECENT, ENTRY)
        self.stack, self.labels = np.zeros(MAX_EDGES + 2, FRAME), np.zeros(1, LABELS)
        self.nodes = np.zeros(2, np.int64)
        self.forget()

    def forget(self) -> None:
        self.memo.view(np.int64).fill(0)
        self.recent.view(np.int64).fill(0)
        self.nodes[0] = 0


# Keys depend on nothing but a graph's shape, so a table serves any later position on any board.
_idle: list[_Workspace] = []


def forget() -> None:
    _idle.clear()


def tangle(field: Field) -> int | None:
    """How many distinct edges of the settled field's graph touch a joint, or None if there can be no search."""
    if not isinstance(field.position, Boxes) or len(field.free_sites()) + len(field.trail) > LONGEST_SURE_RUN:
        return None
    fits, graph, _ = _Collapser(field).graph()
    edges = set(graph["edges"][0, : graph["size"][0]].tolist())
    return sum(GROUND < edge >> 8 & RING < RING for edge in edges) if fits else None


@contextmanager
def prover_for(field: Field, tangled: int, memory: int, deadline: Deadline) -> Iterator["Prover"]:
    size = _USUAL_MEMO_BYTES
    if deadline.remaining > 10:
        size <<= max(0, tangled - _USUAL_TANGLE)
    size = min(size, 1 << (memory * _RECENT // (_RECENT + 1)).bit_length() - 1)
    workspace = _workspace(size)
    try:
        yield Prover(field, workspace)
    finally:
        if workspace.memo.nbytes == _USUAL_MEMO_BYTES:
            _idle.append(workspace)


def _workspace(size: int) -> _Workspace:
    try:
        workspace = _idle.pop() if size == _USUAL_MEMO_BYTES else _Workspace(size)
    except IndexError:
        workspace = _Workspace(size)
    except MemoryError:
        workspace = _workspace(size // 2)
    if workspace.nodes[0] > len(workspace.memo):
        workspace.forget()  # Or costly entries from old games would crowd out the new.
    workspace.nodes[1] = workspace.nodes[0] + _NODES_PER_ENTRY * len(workspace.memo)
    return workspace


class _Collapser:
    def __init__(self, field: Field) -> None:
        rows, cols = field.position.rows, field.position.cols
        across, down = np.abs(2 * np.arange(cols) - cols + 1), np.abs(2 * np.arange(rows) - rows + 1)
        self.centrality = (16 - 16 * np.add.outer(down, across) // (rows + cols - 1)).astype(np.int64).ravel()
        self._board, self._marks = field.board, np.empty(rows * cols + 1, np.int64)

    def graph(self) -> tuple[bool, Any, Any]:
        graph, joints = np.zeros(1, FRAME), np.zeros(1, JOINTS)
        return collapse(self._board, self.centrality, self._marks, graph, joints), graph, joints


class Prover:
    """Its searches raise GaveUpError when `flag` is raised."""

    def __init__(self, field: Field, workspace: _Workspace) -> None:
        self._field, self._workspace, self._collapser = field, workspace, _Collapser(field)
        self.in_hand: Move | None = None

    def moves(self, sites: Iterable[int], after: int | None = None) -> list[Move]:
        """These moves in the position, or once `after` and its gift are taken; the likeliest first."""
        field, height, moves = self._field, 0, []
        if after is not None:
            field.settle(after)
            height = len(field.trail)
        total = field.total if after is None else field.open_points()
        for site in sites:
            run = field.settle(site, height)
            moves.append(Move(site, run, *self._collapser.graph()[1:], -total, total))
        centrality = np.append(self._collapser.centrality, -8)[field.board.site_regions].sum(axis=1).tolist()
        return sorted(moves, key=lambda move: (-move.run.gain, move.run.gift, -centrality[move.site]))

    def reaches(self, move: Move, target: int, flag: Flag) -> bool:
        """Whether the move is worth `target` or more."""
        if move.low < target <= move.high:
            self.in_hand = move
            if move.run.gain:
                bound = move.run.gain + self._taker_bound(move, target - move.run.gain, flag)
            else:
                bound = -self._taker_bound(move, 1 - target, flag)
            move.low, move.high = (bound, move.high) if bound >= target else (move.low, bound)
        return move.low >= target

    def first_reaching(self, moves: list[Move], target: int, flag: Flag) -> Move | None:
        return next((move for move in moves if self.reaches(move, target, flag)), None)

    def best(self, moves: list[Move], guess: int, flag: Flag) -> Move:
        """The move of the highest value, which is then both its bounds."""
        target, step = guess, 1
        while True:
            leader = max(moves, key=lambda move: move.low)
            ceiling = max(move.high for move in moves)
            if leader.low >= ceiling:
                return leader
            target = min(max(target, leader.low + 1), ceiling)
            if self.first_reaching([leader, *moves], target, flag):
                target += step
            else:
                target -= step
            step += step // 2 + (step < 2)

    def _taker_bound(self, move: Move, target: int, flag: Flag) -> int:
        """A bound, as the search gives them, for the player who can make the captures after the move."""
        gift, fee = move.run.gift, move.run.fee
        if fee is not None and gift - fee >= target:
            return gift - fee
        taking = gift + self._bound(move, target - gift, flag)
        if fee is None or taking >= target:
            return taking
        return max(taking, gift - 2 * fee - self._bound(move, gift - 2 * fee - target + 1, flag))

    def _bound(self, move: Move, target: int, flag: Flag) -> int:
        space = self._workspace
        space.stack[:1] = move.graph
        bound = search(
            space.stack, move.joints, space.labels, space.memo, space.recent, target, space.nodes, flag
        )
        if bound == OPEN:
            raise GaveUpError
        return bound
