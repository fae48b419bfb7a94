"""A good move for Dots or Boxes, and why it is good, in a player's words."""

from gridclaim.core.claim import Boxes, Claim
from gridclaim.engines.players import MAX_PLAIN_LEVEL, choose_move
from gridclaim.engines.solving import solve
from gridclaim.engines.stop import Stop
from gridclaim.engines.tactics import Chain, Sketch, chains, giveaway, safe_sites
from gridclaim.engines.worker.process import JOB_MEMORY_MB
from gridclaim.play.coaching.advice import HINT_SECONDS, Hint
from gridclaim.play.words import counted


def claim_hint(position: Claim, *, stop: Stop) -> Hint:
    if position.players > 2:
        site = choose_move(position, MAX_PLAIN_LEVEL, stop=stop)
        return Hint(position.spell(site), purpose(position, site), proved=False)
    analysis = solve(position, seconds=HINT_SECONDS, memory_mb=JOB_MEMORY_MB, stop=stop)
    assert analysis.best is not None
    margin = position.scores[position.turn] - position.scores[1 - position.turn] + analysis.value
    reason = f"{purpose(position, analysis.best)} {_prospect(margin, analysis.exact)}"
    return Hint(position.spell(analysis.best), reason, analysis.exact)


def purpose(position: Claim, site: int) -> str:
    """What a good move does."""
    if gain := captured_by(position, site):
        again = "" if position.play(site).is_over else ", and you move again"
        return f"It takes {amount(position, gain)}{again}."
    given = giveaway(position, site)
    if can_capture(position):
        idea = "A double-deal: leave" if isinstance(position, Boxes) and given in (2, 4) else "Leave"
        return f"{idea} {amount(position, given)} to your opponent, who must then open what is left."
    if not given:
        others = len(safe_sites(position)) - 1
        return f"It gives nothing away{'' if others else ', and it is the last move that does'}."
    if safe_sites(position):
        return f"A sacrifice: giving {amount(position, given)} now changes who runs out of safe moves first."
    return f"Every move gives something away. This one offers {amount(position, given)}."


def fault(position: Claim, played: int, better: int) -> str:
    """What a move did wrong, beside a better one."""
    if gain := captured_by(position, played):
        if captured_by(position, better):
            return "Took the wrong square first"
        return f"Took {amount(position, gain)} that should have been left to the opponent"
    given, needed = giveaway(position, played), giveaway(position, better)
    if waiting := _on_offer(position):
        left = f"Left {amount(position, waiting)} for the opponent"
        if given > waiting:
            return f"{left}, and gave away {given - waiting} more"
        return left if captured_by(position, better) else f"{left}, but by the wrong move"
    if not given:
        if needed:
            return f"Missed a sacrifice of {amount(position, needed)}"
        return "Gave nothing away yet, but led to a worse ending"
    if _is_end_of_pair(position, played, better):
        return "Opened a chain of 2 at its end, not in its middle, which allows a double-deal"
    gave = f"Gave away {gift(position, played)}"
    if needed > given:
        return f"{gave}, where giving {needed} was better"
    return f"{gave} in the wrong place" if needed == given else gave


def gift(position: Claim, site: int) -> str:
    """What a move gives away. It is called a chain or a loop only if it is exactly one."""
    given = giveaway(position, site)
    chain = None if position.points else _chain_at(position, site)
    if chain and len(chain.regions) == given > 2:
        return f"a {'loop' if chain.is_loop else 'chain'} of {given}"
    return amount(position, given)


def captured_by(position: Claim, site: int) -> int:
    return sum(map(position.worth, position.closed_by(site)))


def can_capture(position: Claim) -> bool:
    return any((mask & ~position.taken).bit_count() == 1 for mask in position.grid.region_masks)


def amount(position: Claim, points: int) -> str:
    return counted(points, "point" if position.points else "square")


def _on_offer(position: Claim) -> int:
    sketch = Sketch(position)
    return sketch.run(sketch.captures())[0]


def _chain_at(position: Claim, site: int) -> Chain | None:
    beside = set(position.grid.site_regions[site])
    found = chains(position) if isinstance(position, Boxes) else []
    return next((chain for chain in found if beside.intersection(chain.regions)), None)


def _is_end_of_pair(position: Claim, played: int, middle: int) -> bool:
    chain = _chain_at(position, played)
    return (
        chain is not None
        and len(chain.regions) == 2
        and set(chain.regions) == set(position.grid.site_regions[middle])
    )


def _prospect(margin: int, exact: bool) -> str:
    if exact:
        result = f"you {'win' if margin > 0 else 'lose'} by {abs(margin)}" if margin else "it is a tie"
        return f"Proved: with best play {result}."
    return f"Estimated: {'you are ahead' if margin > 0 else 'you are behind' if margin else 'the game is level'}."
