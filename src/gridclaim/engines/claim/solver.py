"""Which method a position gets: the book, a sweep, alpha-beta, or play-outs."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache

from gridclaim.core.claim import CLAIM_GAMES, Boxes, Claim
from gridclaim.engines.analysis import Analysis
from gridclaim.engines.claim import book, sampling
from gridclaim.engines.claim.deadline import Deadline
from gridclaim.engines.claim.field import Field
from gridclaim.engines.claim.prover import GaveUpError, Move, prover_for
from gridclaim.engines.claim.spaces import Space, space_of
from gridclaim.engines.claim.table import Table, free_count, shelf
from gridclaim.engines.stop import Stop
from gridclaim.engines.tactics import Sketch

PROOF_SHARE = 0.9
"""Of the time; the rest is kept for an estimate in case the proof fails."""

_ROUNDS = 50_000
_ESTIMATE_SECONDS = 2.0
# The largest tangle that is worth a try in one second, and when no time is given.
_TANGLE_IN_A_SECOND = 34
_TANGLE_UNTIMED = 40
_TANGLE_PER_DOUBLING = 1.3


@dataclass(frozen=True)
class Effort:
    """Limits other than time: the free sites of a sweep, the tangle of a search, and play-outs."""

    memory: int
    sites: float = math.inf
    tangle: float = math.inf
    rounds: int = _ROUNDS
    book: bool = True
    seed: int = 0

    def searchable(self, field: Field, deadline: Deadline) -> Space | None:
        """The search for a settled field, if it has a chance to finish."""
        in_time = _TANGLE_IN_A_SECOND + _TANGLE_PER_DOUBLING * math.log2(deadline.remaining + 1e-4)
        if in_time == math.inf:
            in_time = _TANGLE_UNTIMED
        space = space_of(field) if self.tangle >= 0 else None
        return space if space and space.tangle <= min(self.tangle, in_time) else None


def solve(
    position: Claim, *, all_moves: bool, book: bool, seconds: float | None, memory: int, stop: Stop
) -> Analysis:
    warm_up(position.game)
    return analyse(position, all_moves, Effort(memory, book=book), Deadline.after(seconds, stop))


@cache
def warm_up(game: str) -> None:
    """Compile the kernels, or load them from the cache, so that no deadline pays for it."""
    forever, board = Deadline(Stop()), CLAIM_GAMES[game](1, 1)
    Table(board).fill(forever)
    wide = CLAIM_GAMES["dots"](4, 4, points=(9,) * 16, taken=0b11111_10101_11111_10101_11111)
    Table(wide).fill(forever)
    field = Field(board)
    field.settle()
    sampling.sample(field, 1, forever, 0, 1 << 20)
    sampling.gifts(field)
    if space := space_of(field):
        _search(field, space, False, Effort(1 << 30), forever)


def analyse(position: Claim, all_moves: bool, effort: Effort, deadline: Deadline) -> Analysis:
    if position.is_over:
        return Analysis(0, True, None, {} if all_moves else None)
    if values := look_up(position, effort, deadline):
        return _summary(values, all_moves, exact=True)
    field = Field(position)
    run = field.settle()
    if run.gift == field.total and not all_moves:
        return Analysis(run.gift, True, field.trail[0])
    if deadline.remaining == math.inf and not is_plain_boxes(position):
        deadline = Deadline.after(_ESTIMATE_SECONDS, deadline.stop)
    moves: list[Move] = []
    if space := effort.searchable(field, deadline):
        moves, is_finished = _search(field, space, all_moves, effort, deadline.share(PROOF_SHARE))
        if is_finished:
            values = {move.site: move.low for move in moves}
            return _summary(values, all_moves, exact=is_plain_boxes(position))
    if deadline.remaining == math.inf:
        deadline = Deadline.after(_ESTIMATE_SECONDS, deadline.stop)
    values = _estimates(field, all_moves or bool(moves), replace(effort, tangle=-1), deadline)
    if moves:
        moves.sort(key=lambda move: -move.low)  # Between equal values, a proved one is the better advice.
        values = {move.site: min(max(values[move.site], move.low), move.high) for move in moves}
    return _summary(values, all_moves, exact=False)


def is_plain_boxes(position: Claim) -> bool:
    """Whether alpha-beta is exact."""
    return isinstance(position, Boxes) and len(set(position.points or (1,))) == 1


def look_up(position: Claim, effort: Effort, deadline: Deadline) -> dict[int, int] | None:
    """The exact value of every move, from the book or from a sweep where that is the best method."""
    if effort.book and (values := book.move_values(position)):
        return values
    if free_count(position) > effort.sites or is_plain_boxes(position):
        return None
    table = shelf.find_or_make(position, effort.memory, deadline.share(PROOF_SHARE))
    return table.move_values(position) if table else None


def _search(
    field: Field, space: Space, all_moves: bool, effort: Effort, deadline: Deadline
) -> tuple[list[Move], bool]:
    """The moves with their bounds, and whether those that were wanted are exact."""
    with prover_for(field, space, effort.memory, deadline) as prover, deadline.flag() as flag:
        moves = prover.moves(field.position.free_sites())
        with suppress(GaveUpError):
            value = prover.best(moves, 0, flag).low
            for move in moves if all_moves else []:
                prover.best([move], value, flag)
            return moves, True
        return moves, False


def _estimates(field: Field, all_moves: bool, effort: Effort, deadline: Deadline) -> dict[int, int]:
    """Values for some moves or for all, with the likeliest move first."""
    run = field.settle()
    gifts = sampling.gifts(field) if all_moves else {}
    if run.gift:
        rest = analyse(field.settled(), False, effort, deadline).value
        values = dict.fromkeys(Sketch(field.position).captures(), run.gift + rest)
        if run.fee is not None and run.decline is not None:
            declining = run.gift - 2 * run.fee - rest
            if run.lead_in is None:
                values[run.decline] = declining
            else:
                values[run.lead_in] = max(values[run.lead_in], declining)
    else:
        sampled = sampling.sample(field, effort.rounds, deadline, effort.seed, effort.memory)
        values = {site: round(value) for site, value in sampled.items()}
    best = max(values.values())
    for site in field.position.free_sites() if all_moves else []:
        values.setdefault(site, max(-field.total, best - 2 * (run.gift + gifts.get(site, 0))))
    return values


def _summary(values: dict[int, int], all_moves: bool, *, exact: bool) -> Analysis:
    best = max(values, key=values.__getitem__)
    return Analysis(values[best], exact, best, dict(sorted(values.items())) if all_moves else None)
