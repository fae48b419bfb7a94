"""`gridclaim arena`."""

import json
import math
import secrets
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Annotated

import typer

from gridclaim.arena.contestants import TimeLimits
from gridclaim.arena.games import Fixture, Played, play_all, schedule
from gridclaim.arena.openings import read_openings
from gridclaim.arena.sprt import Sprt
from gridclaim.cli import arena_report
from gridclaim.cli.jobs import ClusterOption, OutputOption, job_count, open_output, recorded_seed, workers
from gridclaim.cli.messages import INTERRUPTED, complain
from gridclaim.core.errors import GridclaimError, SetupError, require_whole
from gridclaim.formats.syntax.fields import JsonObject

_USUAL_GAMES = 20
_MAX_GAMES = 10**7
_MAX_OPENING = 10**4
_SIDES = "AB"


@dataclass
class _Scoresheet:
    """The games so far, of `wanted` in all."""

    players: Sequence[str]
    wanted: int
    seed: int
    test: Sprt | None
    games: list[tuple[Fixture, Played]] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return len(self.games) == self.wanted or bool(self.test and self.test.accepted)

    def add(self, fixture: Fixture, result: Played) -> None:
        self.games.append((fixture, result))
        if self.test:
            self.test.add(result.score)

    def fields(self, number: int) -> JsonObject:
        fixture, result = self.games[number - 1]
        return result.to_fields(fixture.game, fixture.players, number)


def run(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A position, such as boxes:5x5; or cube.")],
    players: Annotated[
        list[str],
        typer.Argument(
            metavar="A B [C]...", help="Each level:N or cmd:COMMAND. More than two play a round robin."
        ),
    ],
    games: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            help=f"Games between each two players.  [default: {_USUAL_GAMES}; with --sprt, no limit]",
        ),
    ] = None,
    sprt: Annotated[
        str | None,
        typer.Option(metavar="ELO0,ELO1", help="Stop when it is decided which of these is A's lead over B."),
    ] = None,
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
    openings: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Start each pair from the next line here: moves, or a position."),
    ] = None,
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
    """Play Dots, Boxes or the cube between computer players: a match of two, or a round robin."""
    if len(players) < 2:
        raise SetupError("a match needs two players or more, each level:N or cmd:COMMAND")
    test = None if sprt is None else Sprt.parse(sprt)
    if test and len(players) > 2:
        raise SetupError(f"--sprt compares two players, not {len(players)}")
    if games is None:
        games = _MAX_GAMES if test else _USUAL_GAMES
    require_whole("--games", games, 1, _MAX_GAMES)
    require_whole("--opening", opening, 0, _MAX_OPENING)
    for option, value in (("--seconds", seconds), ("--grace", grace), ("--startup", startup)):
        if not 0 <= value < math.inf:
            raise SetupError(f"{option} must be 0 or more, and finite, not {value}")
    clock, lines = TimeLimits(seconds, grace, startup), read_openings(openings, game) if openings else []
    plan = partial(schedule, game, players, games, clock, opening=opening, openings=lines)
    wanted = games * math.comb(len(players), 2)
    sheet = _Scoresheet(players, wanted, secrets.randbits(32) if seed is None else seed, test)
    plan(seed=sheet.seed)  # A bad match is refused before any file is made.
    try:
        _play(sheet, plan, min(job_count(jobs), wanted), cluster, output, is_seed_given=seed is not None)
    except BrokenExecutor:
        raise GridclaimError("a worker died; if memory is short, lower --jobs") from None
    except KeyboardInterrupt:
        if not sheet.games:
            raise
    if test or lines:
        _warn_of_repeats(sheet)
    print(json.dumps(_as_fields(sheet, game, seconds)) if as_json else _as_words(sheet))
    return 0 if sheet.is_complete else INTERRUPTED


def _play(
    sheet: _Scoresheet,
    plan: Callable[..., Iterator[Fixture]],
    jobs: int,
    cluster: str | None,
    output: Path | None,
    *,
    is_seed_given: bool,
) -> None:
    with (
        open_output(output, Fixture.describe) as journal,
        workers(_processes, jobs, cluster) as (executor, jobs),
    ):
        if journal and not is_seed_given:
            sheet.seed = recorded_seed(journal, sheet.seed)
        fixtures = plan(seed=sheet.seed)
        if journal:
            earlier = plan(seed=sheet.seed)
            fixtures = journal.pending(
                fixtures, lambda line: sheet.add(next(earlier), Played.from_fields(line))
            )
            # Reading up to the first new game shows whether the file has decided the match already.
            fixtures = chain(list(islice(fixtures, 1)), fixtures)
        if sheet.is_complete:
            return
        with closing(play_all(executor, fixtures, jobs)) as results:
            for fixture, result in results:
                sheet.add(fixture, result)
                _announce(sheet)
                if journal:
                    line = sheet.fields(len(sheet.games))
                    journal.append(fixture, {**line, "seed": sheet.seed, "slowest": result.slowest})
                if sheet.is_complete:
                    return


def _processes(jobs: int) -> Executor:
    from gridclaim.arena.pool import ArenaPool

    return ArenaPool(jobs)


def _announce(sheet: _Scoresheet) -> None:
    (fixture, result), number = sheet.games[-1], len(sheet.games)
    if result.offender is not None:
        names = _SIDES if len(sheet.players) == 2 else fixture.players
        complain(f"game {number}: {names[result.offender]} forfeits: it {result.offence}")
    elif sys.stderr.isatty():
        points = "{}-{}".format(*result.points)
        if sheet.test:
            print(f"Game {number}: {points}. {arena_report.llr_words(sheet.test)}", file=sys.stderr)
        else:
            print(f"Game {number} of {sheet.wanted}: {points}", file=sys.stderr)


def _warn_of_repeats(sheet: _Scoresheet) -> None:
    """A game that is played again move for move is counted as fresh evidence, which it may not be."""
    played = [
        (each.game, each.pairing, each.first, game.moves) for each, game in sheet.games if not game.offence
    ]
    if played and 2 * len(set(played)) <= len(played):
        complain(
            f"only {len(set(played))} of {len(played)} games differ, so the result may be less sure than it "
            "looks; vary them with --opening or more --openings"
        )


def _as_fields(sheet: _Scoresheet, game: str, seconds: float) -> JsonObject:
    if len(sheet.players) > 2:
        who: JsonObject = {"players": sheet.players}
        figures = arena_report.round_robin_figures(sheet.players, sheet.games)
    else:
        who = {"a": sheet.players[0], "b": sheet.players[1]}
        figures = arena_report.match_figures([result for _, result in sheet.games])
    if sheet.test:
        figures["sprt"] = arena_report.sprt_figures(sheet.test)
    results = [sheet.fields(number + 1) for number in range(len(sheet.games))]
    return {"game": game, **who, "seconds": seconds, "seed": sheet.seed, **figures, "results": results}


def _as_words(sheet: _Scoresheet) -> str:
    if len(sheet.players) > 2:
        return arena_report.ratings_table(
            arena_report.round_robin_figures(sheet.players, sheet.games)["ratings"]
        )
    words = arena_report.match_words(sheet.players, [result for _, result in sheet.games])
    return f"{words}\n{arena_report.sprt_words(sheet.test)}" if sheet.test else words
