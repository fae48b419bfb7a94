"""Who leads an event."""

import csv
import io
from collections import Counter
from dataclasses import dataclass

from gridclaim.play.club.tournament import Pairing, Round, Tournament

TIE_BREAKS = {"round robin": "Sonneborn-Berger", "swiss": "Buchholz", "race": "Seconds"}


@dataclass(frozen=True)
class Standing:
    """Entrants who are level in points and tie-break share a `place`."""

    place: int
    entrant: int
    name: str
    points: float
    tie_break: float
    games: int
    has_left: bool


def points_of(event: Tournament) -> list[float]:
    points = [0.0] * len(event.entrants)
    for each in event.rounds:
        for entrant in each.byes:
            # In a round robin everyone sits out in turn, so a bye is worth nothing.
            points[entrant] += event.system == "swiss"
        for pairing in each.pairings:
            for entrant in pairing.entrants:
                points[entrant] += (
                    _race_points(each, pairing) if event.system == "race" else _share(pairing, entrant)
                )
    return points


def standings(event: Tournament) -> list[Standing]:
    points, finished = points_of(event), [each for each in event.pairings if each.finish]
    games = Counter(entrant for each in finished for entrant in each.entrants)
    breaks = [0.0] * len(points)
    for pairing in finished:
        for entrant in pairing.entrants:
            opponents = sum(points[each] for each in pairing.entrants if each != entrant)
            if event.system == "race":
                breaks[entrant] += pairing.finish.seconds if pairing.finish else 0
            else:
                breaks[entrant] += opponents * (1 if event.system == "swiss" else _share(pairing, entrant))
    sign = 1 if event.system == "race" else -1
    drawn = {entrant for each in event.rounds for pairing in each.pairings for entrant in pairing.entrants}
    drawn.update(entrant for each in event.rounds for entrant in each.byes)
    keys = {
        each: (-points[each], sign * round(breaks[each], 2)) for each in sorted(drawn.union(event.present))
    }
    order = sorted(keys.values())
    return [
        Standing(
            *(order.index(keys[each]) + 1, each, event.entrants[each].name),
            *(points[each], round(breaks[each], 2)),
            games=games[each],
            has_left=event.entrants[each].has_left,
        )
        for each in sorted(keys, key=keys.__getitem__)
    ]


def standings_csv(event: Tournament) -> str:
    """The mark at its start makes Excel read it as UTF-8."""
    text = io.StringIO()
    table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(["Place", "Name", "Points", TIE_BREAKS[event.system], "Games"])
    table.writerows(
        [each.place, _as_text(each.name), each.points, each.tie_break, each.games]
        for each in standings(event)
    )
    return "\ufeff" + text.getvalue()


def _as_text(name: str) -> str:
    """A spreadsheet takes whatever starts with a sign or a digit for a formula, a number or a date."""
    return name if name[:1].isalpha() else f"'{name}"


def _share(pairing: Pairing, entrant: int) -> float:
    winners = pairing.finish.winners if pairing.finish else []
    return 1 / len(winners) if entrant in winners else 0.0


def _race_points(race: Round, pairing: Pairing) -> float:
    """One for getting through, one for each racer who needed more moves or failed, and half for each level."""
    if not (own := pairing.finish) or not own.winners:
        return 0.0
    others = [each.finish for each in race.pairings if each is not pairing and each.finish]
    return 1 + sum(
        1 if not each.winners or each.moves > own.moves else (each.moves == own.moves) / 2 for each in others
    )
