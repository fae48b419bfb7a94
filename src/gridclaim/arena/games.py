"""Matches between computer players. Each game is a picklable item, so any Executor can play it."""

import json
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import combinations, cycle
from typing import Self

from gridclaim.arena.contestants import ForfeitError, TimeLimits, make_contestant
from gridclaim.arena.openings import Opening
from gridclaim.arena.referees import referee_for
from gridclaim.arena.referees.referee import Move, Turn
from gridclaim.batch.parallel import in_order
from gridclaim.core.errors import FormatError, SetupError
from gridclaim.core.rng import Rng
from gridclaim.formats.claim.arena import SIDES, first_side
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, required


@dataclass(frozen=True)
class Fixture:
    """One game to play. Players A and B are 0 and 1 throughout, and `first` is the one who starts.

    `pairing` is their places among all the players of a round robin.
    """

    game: str
    players: tuple[str, str]
    first: int
    opening: tuple[Move, ...]
    clock: TimeLimits
    seed: int
    pairing: tuple[int, int] = (0, 1)

    def describe(self) -> str:
        """All that decides the game. Output files keep a hash of this, so it must not change."""
        clock = [self.clock.seconds, self.clock.grace]
        return json.dumps([self.game, self.players, self.first, self.opening, clock, self.seed])


@dataclass(frozen=True)
class Played:
    """A finished game. `offender` is the player who forfeited it, if any, and `offence` says how."""

    first: int
    moves: tuple[Move, ...]
    points: tuple[int, int]
    slowest: tuple[float, float]
    offender: int | None = None
    offence: str = ""

    def to_fields(self, game: str, players: tuple[str, str], number: int) -> JsonObject:
        """The game as reports and output files have it. It leaves out the times, which no seed fixes."""
        return {
            "number": number,
            "game": game,
            **dict(zip(SIDES, players, strict=True)),
            "first": SIDES[self.first],
            "score": self.score,
            "points": self.points,
            "forfeit": None if self.offender is None else self.offence,
            "moves": self.moves,
        }

    @classmethod
    def from_fields(cls, fields: JsonObject) -> Self:
        """From a line of an output file, which is `to_fields` and the slowest moves."""
        points, slowest = list_of(fields, "points", int), list_of(fields, "slowest", float)
        if not len(points) == len(slowest) == 2:
            raise FormatError("it is no game between two players")
        moves = tuple(list_of(fields, "moves", referee_for(required(fields, "game", str)).move_type))
        offence = optional(fields, "forfeit", str)
        offender = None if offence is None else int(required(fields, "score", float) == 1)
        pairs = (points[0], points[1]), (slowest[0], slowest[1])
        return cls(first_side(fields), moves, *pairs, offender, offence or "")

    @property
    def score(self) -> float:
        """For player A: 1, a half or 0."""
        if self.offender is not None:
            return float(self.offender)
        return 0.5 if self.points[0] == self.points[1] else float(self.points[0] > self.points[1])


def schedule(
    game: str,
    players: Sequence[str],
    games: int,
    clock: TimeLimits,
    *,
    opening: int = 0,
    openings: Sequence[Opening] = (),
    seed: int = 0,
) -> Iterator[Fixture]:
    """`games` between each two players, in pairs that share an opening and a seed, with each first in turn.

    A pair begins with the next of `openings`, if there are any, and then `opening` random safe moves. Every pairing
    plays its first game before any plays its second, so a longer schedule starts with the shorter one.
    """
    rng, lines = Rng(seed), cycle(openings or [Opening(game)])
    if referee_for(game).start.is_over:
        raise SetupError("the game is over before it starts")
    for name in players:
        make_contestant(name, game, clock)

    def fixtures() -> Iterator[Fixture]:
        for number in range(games):
            if number % 2 == 0:
                (start, moves), pair_seed = next(lines).lengthened(opening, rng), rng.next()
            for a, b in combinations(range(len(players)), 2):
                yield Fixture(start, (players[a], players[b]), number % 2, moves, clock, pair_seed, (a, b))

    return fixtures()


def play_all(
    executor: Executor, fixtures: Iterator[Fixture], jobs: int
) -> Generator[tuple[Fixture, Played], None, None]:
    return in_order(executor, _with_result, fixtures, 4 * jobs)


def _with_result(fixture: Fixture) -> tuple[Fixture, Played]:
    return fixture, play_game(fixture)


def play_game(fixture: Fixture) -> Played:
    referee, moves = referee_for(fixture.game), list(fixture.opening)
    position = referee.replay(moves)
    players = [make_contestant(name, fixture.game, fixture.clock) for name in fixture.players]
    rng, slowest = Rng(fixture.seed), [0.0, 0.0]
    offender, offence = None, ""
    with ExitStack() as stack:
        try:
            for mover, player in enumerate(players):  # noqa: B007 (a forfeit is charged to `mover`)
                stack.callback(player.leave)
                player.get_ready()
            while not position.is_over:
                answers = []
                for seat in referee.movers(position):
                    mover, since = seat ^ fixture.first, time.perf_counter()
                    answers.append(
                        players[mover].move(Turn(fixture.game, tuple(moves), position, seat, rng.next()))
                    )
                    slowest[mover] = max(slowest[mover], time.perf_counter() - since)
                moves.append(referee.joined(answers))
                position = referee.play(position, moves[-1])
        except ForfeitError as error:
            offender, offence = mover, str(error)
    points = position.scores[fixture.first], position.scores[1 - fixture.first]
    return Played(fixture.first, tuple(moves), points, (slowest[0], slowest[1]), offender, offence)
