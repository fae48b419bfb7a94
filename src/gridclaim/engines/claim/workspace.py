"""The memory of an alpha-beta search. No key depends on the game in hand, so it serves any later position."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from gridclaim.engines.claim.kernels.memo import ENTRY
from gridclaim.engines.simd import aligned

USUAL_BYTES = 1 << 26
# The table of quick keys is this many times smaller.
_RECENT = 8
# A search that has overwritten its table this often needs more memory than it was given.
_NODES_PER_ENTRY = 16


class Workspace:
    """`nodes` has the number searched since the tables were empty, and the number at which to give up."""

    def __init__(self, size: int) -> None:
        self.memo = aligned(size // ENTRY.itemsize, ENTRY)
        self.recent = aligned(len(self.memo) // _RECENT, ENTRY)
        self.nodes = np.zeros(2, np.int64)
        self.forget()

    def forget(self) -> None:
        self.memo.view(np.int64).fill(0)
        self.recent.view(np.int64).fill(0)
        self.nodes[0] = 0


_idle: list[Workspace] = []


@contextmanager
def borrowed(wanted: int, memory: int) -> Iterator[Workspace]:
    """One thread's workspace, with a table of the wanted size, a power of two, if `memory` allows."""
    workspace = _idle_or_new(min(wanted, 1 << (memory * _RECENT // (_RECENT + 1)).bit_length() - 1))
    if workspace.nodes[0] > len(workspace.memo):
        workspace.forget()  # Or costly entries from old games would crowd out the new.
    workspace.nodes[1] = workspace.nodes[0] + _NODES_PER_ENTRY * len(workspace.memo)
    try:
        yield workspace
    finally:
        if workspace.memo.nbytes == USUAL_BYTES:
            _idle.append(workspace)


def _idle_or_new(size: int) -> Workspace:
    try:
        return _idle.pop() if size == USUAL_BYTES and _idle else Workspace(size)
    except IndexError:  # Another thread took it.
        return Workspace(size)
    except MemoryError:
        return _idle_or_new(size // 2)
