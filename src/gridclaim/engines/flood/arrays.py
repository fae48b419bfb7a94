"""What the solver's Python side shares with `simd`, which it cannot import without importing Numba."""

import numpy as np
from numpy.typing import NDArray

LANES = 256
WORDS = LANES // 64

Words = NDArray[np.int64]
Ints = NDArray[np.int32]


def aligned(words: int) -> Words:
    """An uninitialised array whose vectors never straddle a cache line."""
    raw = np.empty(words + 8, np.int64)
    skip = -raw.__array_interface__["data"][0] % 64 // 8
    return raw[skip : skip + words]
