"""What makes a puzzle a game: a par, a limit over it, and a note of the help taken."""

from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from typing import Literal

from gridclaim.core.errors import SetupError, require_whole
from gridclaim.core.flood import Solution
from gridclaim.formats.codecs.flood import MAX_FLOOD_MOVES

MAX_SLACK = 999

Verdict = Literal["playing", "won", "lost", "waiting"]


class Help(StrEnum):
    UNDO = "undo"
    RESTART = "restart"
    HINT = "hint"
    SOLUTION = "solution"


@dataclass
class Challenge:
    """`par` is None until the solver has answered. It holds a solution, so every limit can be met.

    `given_limit` comes with a board from a file, in place of `slack`. It gives way to a par that is longer.
    A review is no help to the game that it grades, but it is to a retry, so `reviewed` remembers it.
    """

    slack: int | None = None
    daily: date | None = None
    par: Solution | None = None
    helps: set[Help] = field(default_factory=set)
    reviewed: bool = False
    given_limit: int | None = None

    def __post_init__(self) -> None:
        if self.slack is not None:
            require_whole("the moves allowed over par", self.slack, 0, MAX_SLACK)
        if self.given_limit is not None:
            require_whole("the move limit", self.given_limit, 1, MAX_FLOOD_MOVES)
            if self.slack is not None:
                raise SetupError("a game has a move limit or a number of moves over par, not both")

    @property
    def limit(self) -> int | None:
        if self.par is None or not self._is_limited:
            return None
        return max(self.par.length + (self.slack or 0), self.given_limit or 0)

    @property
    def _is_limited(self) -> bool:
        return self.slack is not None or self.given_limit is not None

    def verdict(self, moves: int, is_flooded: bool) -> Verdict:
        """The game is lost on the move that uses up the limit, not on the one after."""
        if self.limit is not None and moves + (not is_flooded) > self.limit:
            return "lost"
        if not is_flooded:
            return "playing"
        return "waiting" if self.par is None and self._is_limited else "won"

    def offer_par(self, solution: Solution) -> None:
        """Make a solution of the whole board the par, unless the par is as short."""
        par = self.par or solution
        shortest = min(par, solution, key=lambda each: each.length)
        self.par = replace(shortest, lower_bound=max(par.lower_bound, solution.lower_bound))

    def note(self, kind: Help) -> None:
        goes_back = kind in (Help.UNDO, Help.RESTART)
        self.helps |= {kind, Help.SOLUTION} if goes_back and self.reviewed else {kind}

    def remember_seen(self, other: "Challenge") -> None:
        self.reviewed |= other.reviewed or Help.SOLUTION in other.helps

    def merge(self, other: "Challenge") -> None:
        self.helps |= other.helps
        self.reviewed |= other.reviewed
        if other.par:
            self.offer_par(other.par)
