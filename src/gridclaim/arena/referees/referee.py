"""What a game supplies so that programs can play it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from gridclaim.core.errors import FormatError, MoveError
from gridclaim.core.state import State
from gridclaim.formats.syntax.fields import JsonObject

Move = int | str
"""As the protocol writes it: a site's number, or keys of the cube."""


class Scored(State, Protocol):
    @property
    def scores(self) -> tuple[int, ...]: ...


S = TypeVar("S", bound=Scored)


@dataclass(frozen=True)
class Turn(Generic[S]):
    """`seat` is asked to move in `position`, which is what `moves` make of the text `game`."""

    game: str
    moves: tuple[Move, ...]
    position: S
    seat: int
    seed: int


Computer = Callable[[Turn[S], float], Move]
"""A built-in level's answer, within so many seconds. It may keep a plan, so each game needs its own."""


class Referee(ABC, Generic[S]):
    """`board` names what two starts must share to be in one match."""

    start: S
    board: str
    top_level: int
    move_type: type[int] | type[str]

    @abstractmethod
    def movers(self, position: S) -> Sequence[int]:
        """The seats that are asked for the next move."""

    @abstractmethod
    def checked_answer(self, position: S, answer: Move) -> Move:
        """One seat's answer in its plain form, or else a MoveError."""

    @abstractmethod
    def joined(self, answers: Sequence[Move]) -> Move:
        """The move that the movers' answers make."""

    @abstractmethod
    def read_move(self, word: str) -> Move:
        """A move as a person would write it."""

    @abstractmethod
    def play(self, position: S, move: Move) -> S: ...

    @abstractmethod
    def safe_moves(self, position: S) -> Sequence[Move]:
        """Those from which a random opening is made."""

    @abstractmethod
    def computer(self, level: int) -> Computer[S]: ...

    def spelt(self, move: Move) -> str:
        """As records spell it."""
        return str(move)

    def warm_up(self, level: int) -> None:
        """Load what the level needs, before any clock starts."""

    def details(self, turn: Turn[S]) -> JsonObject:
        """What a request holds beside the game, the moves and the time."""
        return {}

    def replay(self, moves: Sequence[Move], position: S | None = None, played: int = 0) -> S:
        """The position after all the moves, going on from the one after the first `played`."""
        position = position or self.start
        for number, move in enumerate(moves[played:], played + 1):
            try:
                position = self.play(position, move)
            except MoveError as error:
                raise FormatError(f"move {number}: {error}") from None
        return position
