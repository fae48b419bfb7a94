"""Transposition tables: a large one that keeps what was costly, and a small one that keeps what is recent."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from gridclaim.engines.jit import inlined
from gridclaim.engines.simd import operation

# Bounds on a position's value, and the nodes that it took to find them. Four entries share a cache line.
ENTRY = np.dtype([("key", np.int64), ("low", np.int16), ("high", np.int16), ("work", np.int32)])
_WAYS = 4
Memo = NDArray[Any]


@inlined
def stir(word: int) -> int:
    """One step of a hash. No two words give the same result."""
    word *= 0x2545F4914F6CDD1D
    return word ^ word >> 32 & 0xFFFFFFFF


@inlined
def home_of(memo: Memo, key: int) -> int:
    """The key's only place in the small table."""
    return key >> 20 & len(memo) - 1


@inlined
def slot_of(memo: Memo, key: int) -> int:
    """The entry of the large table that has this key, or else the one to replace."""
    first = cheapest = home_of(memo, key) & -_WAYS
    for slot in range(first, first + _WAYS):
        if memo[slot].key == key:
            return slot
        cheapest = slot if memo[slot].work < memo[cheapest].work else cheapest
    return cheapest


@operation(types.none)
def _prefetch(builder: Any, data: Any, offset: Any) -> None:
    byte, word = ir.IntType(8), ir.IntType(32)
    address = builder.gep(builder.bitcast(data, byte.as_pointer()), [offset], source_etype=byte)
    kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
    prefetch = builder.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    for_reading, keep_close, as_data = word(0), word(3), word(1)
    builder.call(prefetch, [address, for_reading, keep_close, as_data])


@inlined
def expect(memo: Memo, key: int) -> None:
    """Start fetching the key's entry from memory."""
    _prefetch(memo, home_of(memo, key) * memo.itemsize)
