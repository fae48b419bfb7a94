"""The transposition table, and keys for it that are the same for graphs of the same shape."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numpy.typing import NDArray

from gridclaim.engines.claim.kernels.coins import GROUND, RING, Graph, Joints, high_end, low_end
from gridclaim.engines.jit import inlined
from gridclaim.engines.simd import lowest_bit, operation

# Bounds on a graph's value, and the nodes that it took to find them. Four entries share a cache line.
ENTRY = np.dtype([("key", np.int64), ("low", np.int16), ("high", np.int16), ("work", np.int32)])
WAYS = 4
Memo = NDArray[Any]

LABELS = np.dtype([(name, np.int64, RING + 1) for name in ("now", "next")])
Labels = Any

# The larger a graph, the more rounds it takes to tell its joints apart, and the more a match saves.
_EDGES_PER_ROUND = 10


@inlined
def _stir(word: int) -> int:
    word *= 0x2545F4914F6CDD1D
    return word ^ word >> 32 & 0xFFFFFFFF


@inlined
def key_of(graph: Graph, joints: Joints, labels: Labels) -> int:
    """Label each joint by its surroundings, part equal labels, and hash the edges between the labels.

    Distinct labels pin the graph down, so different graphs share a key only by a 64-bit accident.
    """
    rest = graph.joints
    while rest:
        labels.next[lowest_bit(rest)] = joints.worths[lowest_bit(rest)]
        rest &= rest - 1
    for index in range(graph.size):
        edge = graph.edges[index]
        mark = _stir((edge >> 16) * 2 + (low_end(edge) == GROUND) + 0x632BE59BD9B4E019)
        labels.next[low_end(edge)] += mark
        labels.next[high_end(edge)] += mark
    labels.now[GROUND], labels.now[RING] = 0x1B03738712FAD5C9, 0x5851F42D4C957F2D
    for _ in range(min(2, graph.size // _EDGES_PER_ROUND)):
        rest = graph.joints
        while rest:
            labels.now[lowest_bit(rest)] = _stir(labels.next[lowest_bit(rest)])
            rest &= rest - 1
        for index in range(graph.size):
            edge = graph.edges[index]
            odd = edge >> 15 | 1
            labels.next[low_end(edge)] += labels.now[high_end(edge)] * odd
            labels.next[high_end(edge)] += labels.now[low_end(edge)] * odd
    rest, seen = graph.joints, 0
    while rest:
        joint = lowest_bit(rest)
        label = _stir(labels.next[joint])
        bit = 1 << (label >> 58 & 63)
        if seen & bit:
            earlier = graph.joints ^ rest
            while earlier:
                label += labels.next[lowest_bit(earlier)] == labels.next[joint]
                earlier &= earlier - 1
        labels.now[joint] = _stir(label)
        rest, seen = rest & rest - 1, seen | bit
    key = 0
    for index in range(graph.size):
        edge = graph.edges[index]
        key += _stir(_stir(labels.now[low_end(edge)] + labels.now[high_end(edge)] + (edge >> 16)))
    return key | 1


@inlined
def _bucket(memo: Memo, key: int) -> int:
    return (key >> 20) * WAYS & len(memo) - 1


@inlined
def slot_of(memo: Memo, key: int) -> int:
    """The entry that has this key, or else the one to replace."""
    first = cheapest = _bucket(memo, key)
    for slot in range(first, first + WAYS):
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
    """Start fetching the key's bucket from memory."""
    _prefetch(memo, _bucket(memo, key) * memo.itemsize)
