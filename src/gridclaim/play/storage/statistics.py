"""Bests, streaks and results. All follow from the saved games, so exporting those carries them along."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime

from gridclaim.formats.position import parse_size
from gridclaim.play.summary import Summary


@dataclass(frozen=True)
class Streak:
    days: int
    longest: int
    won_today: bool


@dataclass(frozen=True)
class Best:
    """The best Flood-It win on one kind of board: the closest to par, then with the least help."""

    size: str
    colors: int
    wins: int
    games: int
    moves: int
    par: int
    par_proved: bool
    helps: tuple[str, ...]


@dataclass(frozen=True)
class Against:
    """Results of one person against one level of the computer, practice aside."""

    game: str
    level: int
    wins: int
    ties: int
    losses: int


def today() -> date:
    return datetime.now().astimezone().date()


def streak(games: Iterable[Summary], today: date) -> Streak:
    """A streak lives until a whole day has passed without a win."""
    won = sorted({date.fromisoformat(game.daily).toordinal() for game in games if game.daily and game.won})
    ending_on: dict[int, int] = {}
    for day in won:
        ending_on[day] = ending_on.get(day - 1, 0) + 1
    days = ending_on.get(today.toordinal()) or ending_on.get(today.toordinal() - 1, 0)
    return Streak(days, max(ending_on.values(), default=0), today.toordinal() in ending_on)


def flood_bests(games: Iterable[Summary]) -> list[Best]:
    by_board: dict[tuple[str, int], list[Summary]] = {}
    for game in games:
        if game.colors and game.result:
            by_board.setdefault((game.size, game.colors), []).append(game)
    bests = []
    for (size, colors), finished in by_board.items():
        if wins := [(game.par, game) for game in finished if game.won and game.par is not None]:
            par, best = min(wins, key=lambda win: (win[1].moves - win[0], len(win[1].helps), win[1].moves))
            bests.append(
                Best(
                    size,
                    colors,
                    len(wins),
                    len(finished),
                    best.moves,
                    par,
                    best.par_proved,
                    tuple(best.helps),
                )
            )
    return sorted(bests, key=lambda best: (parse_size(best.size), best.colors))


def against_computer(games: Iterable[Summary]) -> list[Against]:
    counts: dict[tuple[str, int], Counter[str]] = {}
    for game in games:
        if game.result and not game.practice and len(game.levels) == 2 and game.levels.count(None) == 1:
            person = game.levels.index(None)
            result = "ties" if len(game.leaders) == 2 else "wins" if person in game.leaders else "losses"
            counts.setdefault((game.game, game.levels[1 - person] or 0), Counter())[result] += 1
    return [
        Against(*key, count["wins"], count["ties"], count["losses"]) for key, count in sorted(counts.items())
    ]
