"""What all games have in common: an immutable state that takes moves as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import singledispatch
from typing import ClassVar, Protocol, Self

from gridclaim.core.arguments import require_list, require_number
from gridclaim.core.errors import SetupError, quoted


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `leaders` holds every player with the best score."""

    leaders: tuple[int, ...]
    reason: str

    @classmethod
    def of_scores(cls, scores: Sequence[int], reason: str) -> Self:
        numbers = [require_number("a score", score) for score in require_list("the scores", scores)]
        if not numbers:
            raise SetupError("an outcome needs at least one score")
        best = max(numbers)
        return cls(tuple(player for player, score in enumerate(numbers) if score == best), reason)

    @property
    def winner(self) -> int | None:
        """The winning player, or None for a tie."""
        return self.leaders[0] if len(self.leaders) == 1 else None


class State(Protocol):
    game: ClassVar[str]

    @property
    def players(self) -> int: ...

    @property
    def turn(self) -> int | None:
        """The player to move, or None where all move at once."""

    @property
    def is_over(self) -> bool: ...

    @property
    def outcome(self) -> Outcome | None: ...

    def legal_moves(self) -> list[str]: ...

    def spell(self, move: str) -> str:
        """The move as records spell it. Raises MalformedMoveError if it names none."""

    def play(self, move: str) -> Self:
        """The state after the move. Raises a MoveError if it cannot be played."""


class Board(State, Protocol):
    """The state of a game that is played in turns, on a grid."""

    @property
    def rows(self) -> int: ...

    @property
    def cols(self) -> int: ...

    @property
    def turn(self) -> int: ...


@singledispatch
def picture(state: object) -> str | None:
    """The SVG that a notebook shows. Drawing is no rule, so `formats.svg` registers each game's."""
    return None


def wrong_state(wanted: str, value: object) -> SetupError:
    """The error for something that was given in place of a state, with the way from the usual mistakes."""
    if isinstance(value, str):
        advice = "; parse_position reads one from text"
    else:
        advice = "; pass its .state" if hasattr(value, "state") else ""
    return SetupError(f"{wanted}, not {quoted(value)}{advice}")
