"""Levels 4 to 8, which differ in how early they start to play perfectly and in how much they sample before."""

import math
from contextlib import suppress
from dataclasses import replace

from gridclaim.core.claim import Claim
from gridclaim.core.rng import Rng
from gridclaim.engines.claim import book, sampling, traps
from gridclaim.engines.claim.deadline import Deadline
from gridclaim.engines.claim.endgame import free_count, shelf
from gridclaim.engines.claim.prover import GaveUpError, prover_for
from gridclaim.engines.claim.solver import PROOF_SHARE, Effort, analyse, look_up, warm_up
from gridclaim.engines.claim.spaces import Space
from gridclaim.engines.claim.theories import theory_of
from gridclaim.engines.claim.working import WorkingPosition
from gridclaim.engines.stop import Stop

_MEMORY = 1 << 30
_STRONGEST = 8
# Each halving of the time below this takes a site, an edge and half the rounds from the levels above 4.
_AMPLE_SECONDS = 0.1
_EFFORTS = {
    4: Effort(_MEMORY, sites=12, tangle=0, rounds=8, book=False),
    5: Effort(_MEMORY, sites=16, tangle=10, rounds=40, book=False),
    6: Effort(_MEMORY, sites=20, tangle=16, rounds=200, book=False),
    7: Effort(_MEMORY, sites=24, tangle=22, rounds=1000, book=False),
}
_STRONGEST_ROUNDS_PER_SECOND = 100_000
_LONGEST_SECONDS = 1e6
_THINKING_SHARE = 0.98
# Once the result is certain, a wider margin is worth only a moment.
_MARGIN_SHARE = 0.15


def choose(position: Claim, level: int, seconds: float, rng: Rng, stop: Stop) -> int:
    warm_up(position.game)
    seconds = min(seconds, _LONGEST_SECONDS)
    deadline = Deadline.after(seconds * _THINKING_SHARE, stop)
    effort, working = replace(_effort(position, level, seconds), seed=rng.next()), WorkingPosition(position)
    run = working.settle()
    if run.gift == working.total:
        return working.trail[0]
    if values := look_up(position, effort, deadline):
        sites = working.most_natural(values)
        table = shelf.find(position) if level == _STRONGEST else None
        return rng.choice(traps.hardest_to_answer(position, sites, table) if table else sites)
    if run.gift and (run.decline is None or run.lead_in is not None):
        return working.trail[0] if run.lead_in is None else run.lead_in
    capture = working.trail[:1]
    if space := effort.searchable(working, deadline):
        sites = position.free_sites() if run.decline is None else [*capture, run.decline]
        sites.sort(key=lambda _: rng.next())
        if (site := _by_search(working, sites, space, level, deadline.share(PROOF_SHARE), rng)) is not None:
            return site
        working.settle()
    if run.decline is not None and run.fee is not None:
        rest = analyse(working.settled(), False, effort, deadline).value
        return run.decline if rest < -run.fee else capture[0]
    return next(iter(sampling.sample(working, effort.rounds, deadline, effort.seed, effort.memory)))


def _effort(position: Claim, level: int, seconds: float) -> Effort:
    if level == _STRONGEST:
        return Effort(_MEMORY, rounds=int(_STRONGEST_ROUNDS_PER_SECOND * seconds))
    effort, least = _EFFORTS[level], _EFFORTS[min(_EFFORTS)]
    share = min(max(seconds / _AMPLE_SECONDS, 1e-3), 1.0)
    halvings, searches = round(-math.log2(share)), theory_of(position.game).is_used_below_level_8
    return replace(
        effort,
        sites=max(least.sites, effort.sites - halvings),
        tangle=max(least.tangle, effort.tangle - halvings) if searches else -1,
        rounds=max(least.rounds, int(effort.rounds * share)),
    )


def _by_search(
    working: WorkingPosition, sites: list[int], space: Space, level: int, deadline: Deadline, rng: Rng
) -> int | None:
    """None if the time ran out before anything was learnt."""
    position = working.position
    tie = position.scores[1 - position.turn] - position.scores[position.turn]
    is_small = free_count(position) <= book.MOST_SITES
    with prover_for(working, space, _MEMORY, deadline) as prover:
        moves = prover.moves(sites)
        try:
            with deadline.flag() as flag:
                saver = prover.first_reaching(moves, tie + 1, flag) or prover.first_reaching(moves, tie, flag)
        except GaveUpError:
            # Losing moves tend to be refuted sooner than winning ones are proved.
            return prover.in_hand.site if prover.in_hand and moves[0].high <= tie else None
        swindles = not saver and not is_small and level == _STRONGEST
        if swindles and (trap := traps.likeliest_swindle(working, prover, moves, tie, deadline, rng)):
            return trap.site
        with suppress(GaveUpError), (deadline if is_small else deadline.share(_MARGIN_SHARE)).flag() as flag:
            prover.best(moves, tie, flag)
        return max(moves, key=lambda move: (move.low, move.high)).site
