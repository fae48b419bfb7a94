"""Who plays whom in the next round. NetworkX finds the best matching, so that no one is left over needlessly."""

from collections import Counter
from itertools import combinations

import networkx

from gridclaim.core.errors import SetupError
from gridclaim.play.club.standings import points_of
from gridclaim.play.club.tournament import Pairing, Round, Tournament

_BYE = -1
_BEST = 10**9
_SECOND_BYE = 10**6


def next_round(event: Tournament, seed: int) -> Round:
    """No two entrants meet twice. Whoever has moved first less often does so now."""
    present = event.present
    if len(present) < 2:
        raise SetupError("a round needs two players")
    if event.system == "race":
        return Round(seed, [Pairing([entrant]) for entrant in present], [])
    firsts = Counter[int]()
    for pairing in event.pairings:
        firsts.update({pairing.entrants[0]: 1, pairing.entrants[1]: -1})
    pairs = [
        sorted(pair, key=lambda each: (firsts[each], each)) for pair in _matching(event) if _BYE not in pair
    ]
    if not pairs:
        raise SetupError("everyone has played everyone else; finish the event")
    playing = {entrant for pair in pairs for entrant in pair}
    return Round(
        seed, [Pairing(pair) for pair in sorted(pairs)], [each for each in present if each not in playing]
    )


def _matching(event: Tournament) -> set[tuple[int, int]]:
    met = {frozenset(pairing.entrants) for pairing in event.pairings}
    byes = Counter(entrant for each in event.rounds for entrant in each.byes)
    field, points = event.present + [_BYE] * (len(event.present) % 2), points_of(event)
    scheduled = _circle(field, len(event.rounds))
    graph = networkx.Graph()
    for one, other in combinations(field, 2):
        if (pair := frozenset((one, other))) in met:
            continue
        if event.system == "round robin":
            cost = int(pair not in scheduled)
        else:
            # A bye has no points, so it goes to the lowest score.
            cost = round(2 * (points[one] - (0 if other == _BYE else points[other]))) ** 2
        graph.add_edge(one, other, weight=_BEST - cost - _SECOND_BYE * byes[one] * (other == _BYE))
    matching: set[tuple[int, int]] = networkx.max_weight_matching(graph, maxcardinality=True)
    if all(_BYE in pair for pair in matching) and _BYE in graph:
        graph.remove_node(_BYE)  # The last game that is left must not give way to a bye.
        matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return matching


def _circle(field: list[int], number: int) -> set[frozenset[int]]:
    """A round of the circle method, with which a field that stays the same needs the fewest rounds."""
    fixed, *rest = field
    turn = number % len(rest)
    ring = [fixed, *rest[turn:], *rest[:turn]]
    return {frozenset(pair) for pair in zip(ring, reversed(ring), strict=True)}
