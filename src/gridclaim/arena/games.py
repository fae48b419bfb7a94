"""Matches between two computer players. Each game is a picklable item, so any Executor can play it."""

import json
import time
from collections.abc import Generator, Iterator
from concurrent.futures import Executor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Self

from gridclaim.arena.contestants import ForfeitError, TimeLimits, Turn, make_contestant
from gridclaim.batch.parallel import in_order
from gridclaim.core.claim import Claim
from gridclaim.core.errors import FormatError, MoveError, SetupError, quoted
from gridclaim.core.rng import Rng
from gridclaim.engines.tactics import safe_sites
from gridclaim.formats.claim.arena import SIDES, first_side
from gridclaim.formats.position import parse_position
from gridclaim.formats.syntax.fields import JsonObject, list_of, optional, required


@dataclass(frozen=True)
class Fixture:
    """One game to play. Players A and B are 0 and 1 throughout, and `first` is the one who starts."""

    game: str
    players: tuple[str, str]
    first: int
    opening: tuple[int, ...]
    clock: TimeLimits
    seed: int

    def describe(self) -> str:
        """All that decides the game. Output files keep a hash of this, so it must not change."""
        clock = [self.clock.seconds, self.clock.grace]
        return json.dumps([self.game, self.players, self.first, self.opening, clock, self.seed])


@dataclass(frozen=True)
class Played:
    """A finished game. `offender` is the player who forfeited it, if any, and `offence` says how."""

    first: int
    moves: tuple[int, ...]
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
        moves, offence = tuple(list_of(fields, "moves", int)), optional(fields, "forfeit", str)
        offender = None if offence is None else int(required(fields, "score", float) == 1)
        pairs = (points[0], points[1]), (slowest[0], slowest[1])
        return cls(first_side(fields), moves, *pairs, offender, offence or "")

    @property
    def score(self) -> float:
        """For player A: 1, a half or 0."""
        if self.offender is not None:
            return float(self.offender)
        return 0.5 if self.points[0] == self.points[1] else float(self.points[0] > self.points[1])


def claim_position(game: str) -> Claim:
    position = parse_position(game)
    if not isinstance(position, Claim):
        raise SetupError(f"the game must be one of dots or boxes, such as boxes:5x5, not {quoted(game)}")
    return position


def schedule(
    game: str, players: tuple[str, str], games: int, clock: TimeLimits, *, opening: int = 0, seed: int = 0
) -> Iterator[Fixture]:
    """Pairs of games that share `opening` random safe moves and a seed, with each player first in turn."""
    start, rng = claim_position(game), Rng(seed)
    if start.is_over:
        raise SetupError("the game is over before it starts")
    for name in players:
        make_contestant(name, clock)

    def fixtures() -> Iterator[Fixture]:
        for number in range(games):
            if number % 2 == 0:
                moves, pair_seed = _random_opening(start, opening, rng), rng.next()
            yield Fixture(game, players, number % 2, moves, clock, pair_seed)

    return fixtures()


def play_all(
    executor: Executor, fixtures: Iterator[Fixture], jobs: int
) -> Generator[tuple[Fixture, Played], None, None]:
    return in_order(executor, _with_result, fixtures, 4 * jobs)


def _with_result(fixture: Fixture) -> tuple[Fixture, Played]:
    return fixture, play_game(fixture)


def play_game(fixture: Fixture) -> Played:
    position, moves = claim_position(fixture.game), list(fixture.opening)
    for site in moves:
        position = position.play(site)
    players = [make_contestant(name, fixture.clock) for name in fixture.players]
    rng, slowest = Rng(fixture.seed), [0.0, 0.0]
    offender, offence = None, ""
    with ExitStack() as stack:
        try:
            for mover, player in enumerate(players):  # noqa: B007 (a forfeit is charged to `mover`)
                stack.callback(player.leave)
                player.get_ready(position.game)
            while not position.is_over:
                mover, since = position.turn ^ fixture.first, time.perf_counter()
                site = players[mover].move(Turn(fixture.game, tuple(moves), position, rng.next()))
                slowest[mover] = max(slowest[mover], time.perf_counter() - since)
                position = position.play(site)
                moves.append(site)
        except ForfeitError as error:
            offender, offence = mover, str(error)
        except MoveError as error:
            offender, offence = mover, f"played an illegal move: {error}"
    points = position.scores[fixture.first], position.scores[1 - fixture.first]
    return Played(fixture.first, tuple(moves), points, (slowest[0], slowest[1]), offender, offence)


def _random_opening(position: Claim, length: int, rng: Rng) -> tuple[int, ...]:
    moves: list[int] = []
    while len(moves) < length and (sites := safe_sites(position)):
        moves.append(rng.choice(sites))
        position = position.play(moves[-1])
    return tuple(moves)
