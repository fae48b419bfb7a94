"""Bests, streaks and results. All follow from one player's results, so exporting those carries them along."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date, datetime

from gridclaim.formats.position import parse_size
from gridclaim.play.games.facts import Facts
from gridclaim.play.storage.rows import parse_facts
from gridclaim.play.storage.tables import Tables


@dataclass(frozen=True)
class Streak:
    days: int
    longest: int
    won_today: bool


@dataclass(frozen=True)
class Best:
    """The best win on one sort of puzzle."""

    facts: Facts
    wins: int
    games: int


@dataclass(frozen=True)
class Against:
    """Results of one person against one level of the computer, practice aside."""

    game: str
    level: int
    wins: int
    ties: int
    losses: int


@dataclass(frozen=True)
class Statistics:
    finished: Counter[str]
    streak: Streak
    bests: list[Best]
    against: list[Against]


def today() -> date:
    return datetime.now().astimezone().date()


def streak(tables: Tables, player: int, today: date) -> Streak:
    """A streak lives until a whole day has passed without a win."""
    query = """SELECT DISTINCT day FROM results
        WHERE player = ? AND day IS NOT NULL AND +counts AND fortune = 'won' ORDER BY day"""
    ending_on: dict[int, int] = {}
    for (text,) in tables.run(query, player):
        day = date.fromisoformat(text).toordinal()
        ending_on[day] = ending_on.get(day - 1, 0) + 1
    days = ending_on.get(today.toordinal()) or ending_on.get(today.toordinal() - 1, 0)
    return Streak(days, max(ending_on.values(), default=0), today.toordinal() in ending_on)


def daily_wins(tables: Tables, day: date) -> list[tuple[int, Facts]]:
    """Those of the players who chose to be in the day's table."""
    query = """SELECT player, facts FROM results WHERE player IN (SELECT id FROM players WHERE is_in_daily_table)
        AND day IS NOT NULL AND day = ? AND counts = 1 AND fortune = 'won'"""
    return [(player, parse_facts(facts)) for player, facts in tables.run(query, day.isoformat())]


def statistics(tables: Tables, player: int, today: date) -> Statistics:
    query = """SELECT game, level, board, fortune, count(*), min(rank) FROM results
        WHERE player = ? AND counts = 1 GROUP BY game, level, board, fortune"""
    finished, games, wins = Counter[str](), Counter[tuple[str, str]](), []
    fortunes: dict[tuple[str, int], Counter[str]] = defaultdict(Counter)
    for game, level, board, fortune, count, rank in tables.run(query, player):
        finished[game] += count
        games[game, board] += count
        if level:
            fortunes[game, level][fortune] += count
        if rank is not None:
            wins.append((game, board, count, rank))
    query = """SELECT facts FROM results WHERE player = ? AND counts = 1 AND game = ? AND level IS NULL
        AND board = ? AND fortune = 'won' AND rank = ? LIMIT 1"""
    bests = [
        Best(parse_facts(tables.run(query, player, game, board, rank)[0][0]), count, games[game, board])
        for game, board, count, rank in sorted(wins, key=lambda win: (len(win[1]), win[1]))
    ]
    bests.sort(key=lambda best: (best.facts.game, parse_size(best.facts.size)))
    against = [
        Against(*key, each["won"], each["tied"], each["lost"]) for key, each in sorted(fortunes.items())
    ]
    return Statistics(finished, streak(tables, player, today), bests, against)
