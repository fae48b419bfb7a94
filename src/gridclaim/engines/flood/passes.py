"""One breadth-first pass: a beam search that is also a proof whenever its beam never overflows."""

from gridclaim.engines.flood.children import NO_GOAL, copy_child, expand, play_and_save
from gridclaim.engines.flood.scratch import COLOR_BITS, ChildBlock, Scratch
from gridclaim.engines.flood.sieve import drop_dominated
from gridclaim.engines.flood.waves import run_waves
from gridclaim.engines.flood.zones import Zones
from gridclaim.engines.jit import helper, kernel
from gridclaim.engines.simd import Flag, Ints, Words, is_raised, splat, store

NOT_FOUND = -1


@kernel
def run_pass(zones: Zones, scratch: Scratch, limit: int, may_cull: bool, stop: Flag) -> tuple[int, int]:
    """Look for a solution of at most `limit` steps; the start must need at least one.

    Returns the number of steps left in `scratch.steps`, or NOT_FOUND, and a lower bound on any solution's steps.
    A layer that overflows is cut to its best states if `may_cull`, and otherwise ends the pass.
    """
    # 1. The start, and its bound.
    bound = _first_layer(zones, scratch.block, scratch.layer)
    size, complete = 1, True
    scratch.layer_starts[0] = 0
    for depth in range(limit):
        # 2. Every child that could still finish within the limit.
        count, overflowed, goal = expand(
            zones,
            scratch.layer,
            size,
            scratch.parents,
            scratch.block,
            scratch.pool,
            limit - depth - 1,
            may_cull,
            stop,
        )
        if goal != NO_GOAL:
            _trace(scratch.history, scratch.layer_starts, scratch.steps, depth, goal)
            return depth + 1, depth + 1 if complete else bound
        if overflowed and not may_cull:
            return NOT_FOUND, bound
        complete &= not overflowed
        # 3. Those that no other child dominates are the next layer.
        size = drop_dominated(scratch.pool.states, scratch.pool.origins, count, scratch.sieve, stop)
        if is_raised(stop):
            return NOT_FOUND, bound
        first = scratch.layer_starts[depth]
        scratch.layer_starts[depth + 1] = first + size
        for state in range(size):
            scratch.history[first + state] = scratch.pool.origins[state]
            for word in range(scratch.layer.shape[1]):
                scratch.layer[state, word] = scratch.pool.states[state, word]
    return NOT_FOUND, max(bound, limit + 1) if complete else bound


@helper
def _first_layer(zones: Zones, block: ChildBlock, layer: Words) -> int:
    for zone in range(64 * layer.shape[1]):
        store(block.bench.reach, zone, splat(-1 if zone < zones.touching_start else 0))
    for color in range(len(zones.members)):
        store(block.bench.playing, color, splat(0))
    play_and_save(zones, block, layer.shape[1])
    copy_child(block, 0, layer, 0)
    return run_waves(zones, block.bench, zones.total, False)


@helper
def _trace(history: Ints, layer_starts: Words, steps: Ints, depth: int, origin: int) -> None:
    for step in range(depth, -1, -1):
        steps[step] = origin % (1 << COLOR_BITS)
        if step:
            origin = history[layer_starts[step - 1] + (origin >> COLOR_BITS)]
