"""Keys for graphs. Either kind pins a graph's value down, short of a 64-bit accident.

A *shape key* is the same for nearly all graphs of one shape, wherever and however they lie on a board. A *quick
key* also depends on how the joints are numbered, but those of all a graph's children cost little more than one.
"""

from typing import Any

import numpy as np

from gridclaim.engines.claim.kernels.coins import GROUND, RING, Graph, Joints, high_end, length, low_end
from gridclaim.engines.claim.kernels.memo import stir
from gridclaim.engines.jit import helper, inlined
from gridclaim.engines.simd import lowest_bit

LABELS = np.dtype([(name, np.int64, RING + 1) for name in ("now", "next", "edge_keys", "reaches", "lengths")])
Labels = Any

# The larger a graph, the more rounds it takes to tell its joints apart, and the more a match saves.
_EDGES_PER_ROUND = 10
_EDGES_FOR_CARE = 22
_CAREFUL_ROUNDS = 3
_CAREFUL_PASSES = 4


@inlined
def _edge_key(ends_and_boxes: int) -> int:
    return stir(stir(ends_and_boxes))


@helper
def shape_key(graph: Graph, joints: Joints, labels: Labels) -> int:
    """Label each joint by its surroundings, part equal labels, and hash the edges between the labels."""
    rest = graph.joints
    while rest:
        labels.next[lowest_bit(rest)] = joints.worths[lowest_bit(rest)]
        rest &= rest - 1
    for index in range(graph.size):
        edge = graph.edges[index]
        mark = stir((edge >> 16) * 2 + (low_end(edge) == GROUND) + 0x632BE59BD9B4E019)
        labels.next[low_end(edge)] += mark
        labels.next[high_end(edge)] += mark
    labels.now[GROUND], labels.now[RING] = 0x1B03738712FAD5C9, 0x5851F42D4C957F2D
    is_careful = graph.size >= _EDGES_FOR_CARE
    for attempt in range(_CAREFUL_PASSES):
        for _ in range(_CAREFUL_ROUNDS if is_careful else graph.size // _EDGES_PER_ROUND):
            _refine(graph, labels)
        twin = _part_equals(graph, labels)
        if twin == GROUND or not is_careful:
            break
        # Labels that are still equal after twice the rounds are mostly those of mirror images. Marking one
        # of them, no matter which, lets the next rounds tell the two sides apart.
        labels.next[twin] += attempt
    key = 0
    for index in range(graph.size):
        edge = graph.edges[index]
        key += _edge_key(labels.now[low_end(edge)] + labels.now[high_end(edge)] + (edge >> 16))
    return key | 1


@inlined
def _refine(graph: Graph, labels: Labels) -> None:
    rest = graph.joints
    while rest:
        labels.now[lowest_bit(rest)] = stir(labels.next[lowest_bit(rest)])
        rest &= rest - 1
    for index in range(graph.size):
        edge = graph.edges[index]
        odd = edge >> 15 | 1
        labels.next[low_end(edge)] += labels.now[high_end(edge)] * odd
        labels.next[high_end(edge)] += labels.now[low_end(edge)] * odd


@inlined
def _part_equals(graph: Graph, labels: Labels) -> int:
    """Make distinct labels `now` from `next`. Returns a joint that shared the lowest shared label, or GROUND."""
    rest, seen, twin = graph.joints, 0, GROUND
    while rest:
        joint = lowest_bit(rest)
        label, equals = stir(labels.next[joint]), 0
        bit = 1 << (label >> 58 & 63)
        if seen & bit:
            earlier = graph.joints ^ rest
            while earlier:
                equals += labels.next[lowest_bit(earlier)] == labels.next[joint]
                earlier &= earlier - 1
            if equals and (twin == GROUND or labels.next[joint] < labels.next[twin]):
                twin = joint
        labels.now[joint] = stir(label + equals)
        rest, seen = rest & rest - 1, seen | bit
    return twin


@inlined
def name_joints(joints: Joints) -> None:
    for joint in range(RING + 1):
        joints.names[joint] = _edge_key((joints.worths[joint] * 64 + joint + 1) * 0x632BE59BD9B4E019)


@inlined
def quick_key(graph: Graph, joints: Joints, labels: Labels) -> int:
    """Also sums at each joint its edges' keys, their far ends with their boxes, and their lengths."""
    rest, key = graph.joints, 0
    while rest:
        labels.edge_keys[lowest_bit(rest)] = labels.reaches[lowest_bit(rest)] = labels.lengths[
            lowest_bit(rest)
        ] = 0
        rest &= rest - 1
    for index in range(graph.size):
        edge = graph.edges[index]
        one, other = low_end(edge), high_end(edge)
        own = _edge_key(joints.names[one] + joints.names[other] + (edge >> 16))
        key += own
        labels.edge_keys[one] += own
        labels.edge_keys[other] += own
        labels.reaches[one] += joints.names[other] + (edge >> 16)
        labels.reaches[other] += joints.names[one] + (edge >> 16)
        labels.lengths[one] += length(edge)
        labels.lengths[other] += length(edge)
    return key


@inlined
def quick_key_after(key: int, edge: int, threes: int, joints: Joints, labels: Labels) -> int:
    """A key for the graph without this edge, where the joints in `threes` dissolve into chains.

    If the two merges overlap, it counts an edge minus once. No real graph has such a key, so it only matches less.
    """
    one, other = low_end(edge), high_end(edge)
    own = _edge_key(joints.names[one] + joints.names[other] + (edge >> 16))
    if one == other and GROUND < one < RING:
        return _edge_key(key + own)
    for joint, far in ((one, other), (other, one)):
        merged = labels.reaches[joint] - joints.names[far] - (edge >> 16) + 1 + (joints.worths[joint] << 16)
        key += _edge_key(merged) + own - labels.edge_keys[joint] & -(threes >> joint & 1)
    return key - own
