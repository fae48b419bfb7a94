"""`gridclaim arena`."""

import json
import math
import secrets
import sys
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from gridclaim.arena.contestants import TimeLimits
from gridclaim.arena.games import Fixture, Played, play_all, schedule
from gridclaim.arena.score import Tally, elo
from gridclaim.cli.jobs import ClusterOption, OutputOption, job_count, open_output, recorded_seed, workers
from gridclaim.cli.messages import INTERRUPTED, complain
from gridclaim.core.errors import GridclaimError, SetupError, require_whole
from gridclaim.formats.syntax.fields import JsonObject

_MAX_GAMES = 10**7
_MAX_OPENING = 10**4
_SIDES = "AB"


def run(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A position, such as boxes:5x5.")],
    a: Annotated[str, typer.Argument(metavar="A", help="level:N or cmd:COMMAND.")],
    b: Annotated[str, typer.Argument(metavar="B", help="The same, for the opponent.")],
    games: Annotated[int, typer.Option(metavar="N", help="Games to play; A and B start in turn.")] = 20,
    seconds: Annotated[float, typer.Option(metavar="S", help="The time for each move.")] = TimeLimits.seconds,
    grace: Annotated[
        float,
        typer.Option(metavar="S", help="A program forfeits when this much later than its time plus 20%."),
    ] = TimeLimits.grace,
    startup: Annotated[
        float, typer.Option(metavar="S", help="A program forfeits if it is not ready after this long.")
    ] = TimeLimits.startup,
    opening: Annotated[
        int, typer.Option(metavar="N", help="Start each pair of games with this many random safe moves.")
    ] = 0,
    seed: Annotated[
        int | None, typer.Option(metavar="S", help="Fixes the openings and the levels' random choices.")
    ] = None,
    jobs: Annotated[
        int, typer.Option(metavar="N", help="Games to play at once; 0 means one for each core.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one JSON object.")] = False,
    cluster: ClusterOption = None,
    output: OutputOption = None,
) -> int:
    """Play a match of Dots or Boxes between two computer players."""
    require_whole("--games", games, 1, _MAX_GAMES)
    require_whole("--opening", opening, 0, _MAX_OPENING)
    for option, value in (("--seconds", seconds), ("--grace", grace), ("--startup", startup)):
        if not 0 <= value < math.inf:
            raise SetupError(f"{option} must be 0 or more, and finite, not {value}")
    is_seed_given, players = seed is not None, (a, b)
    jobs, seed = min(job_count(jobs), games), secrets.randbits(32) if seed is None else seed
    plan = partial(schedule, game, players, games, TimeLimits(seconds, grace, startup), opening=opening)
    fixtures = plan(seed=seed)  # A bad match is refused before any file is made.
    played: list[Played] = []
    try:
        with (
            open_output(output, Fixture.describe) as journal,
            workers(_processes, jobs, cluster) as (executor, jobs),
        ):
            if journal:
                if not is_seed_given:
                    seed = recorded_seed(journal, seed)
                fixtures = journal.pending(
                    plan(seed=seed), lambda fields: played.append(Played.from_fields(fields))
                )
            with closing(play_all(executor, fixtures, jobs)) as results:
                for fixture, result in results:
                    played.append(result)
                    _announce(result, len(played), games)
                    if journal:
                        fields = result.to_fields(game, players, len(played))
                        journal.append(fixture, {**fields, "seed": seed, "slowest": result.slowest})
    except BrokenExecutor:
        raise GridclaimError("a worker died; if memory is short, lower --jobs") from None
    except KeyboardInterrupt:
        if not played:
            raise
    report = {"game": game, "a": a, "b": b, "seconds": seconds, "seed": seed, **_figures(played)}
    report["results"] = [each.to_fields(game, players, number) for number, each in enumerate(played, 1)]
    print(json.dumps(report) if as_json else _as_words(a, b, played))
    return 0 if len(played) == games else INTERRUPTED


def _processes(jobs: int) -> Executor:
    from gridclaim.arena.pool import ArenaPool

    return ArenaPool(jobs)


def _announce(result: Played, number: int, games: int) -> None:
    if result.offender is not None:
        complain(f"game {number}: {_SIDES[result.offender]} forfeits: it {result.offence}")
    elif sys.stderr.isatty():
        print(f"Game {number} of {games}: {result.points[0]}-{result.points[1]}", file=sys.stderr)


def _figures(played: list[Played]) -> JsonObject:
    def rating(score: float) -> float | None:
        return round(elo(score), 1) if 0 < score < 1 else None

    tally = Tally.of([game.score for game in played])
    return {
        "games": tally.games,
        "wins": tally.wins,
        "draws": tally.draws,
        "losses": tally.losses,
        "score": tally.score,
        "interval": [round(end, 4) for end in tally.interval],
        "elo": rating(tally.score),
        "elo_interval": [rating(end) for end in tally.interval],
        "forfeits": [sum(game.offender == side for game in played) for side in (0, 1)],
        "slowest": [round(max(game.slowest[side] for game in played), 3) for side in (0, 1)],
    }


def _as_words(a: str, b: str, played: list[Played]) -> str:
    tally, figures = Tally.of([game.score for game in played]), _figures(played)
    low, high = tally.interval
    return "\n".join(
        [
            f"{a} against {b}: {tally.wins} won, {tally.draws} drawn, {tally.losses} lost",
            f"Score {tally.score:.1%} (95% confidence interval {low:.1%} to {high:.1%})",
            f"Elo difference {elo(tally.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})",
            "Forfeits {} and {}; slowest moves {} s and {} s".format(
                *figures["forfeits"], *figures["slowest"]
            ),
        ]
    )
