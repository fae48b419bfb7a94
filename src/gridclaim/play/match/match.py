"""A game from its start: the moves, undo and redo, the seats, the clock and the ending."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Generic, SupportsIndex, TypeVar, cast

from gridclaim.core.arguments import require_list
from gridclaim.core.errors import (
    FormatError,
    IllegalMoveError,
    MoveError,
    SetupError,
    as_whole,
    quoted,
    require_whole,
)
from gridclaim.core.state import State, wrong_state
from gridclaim.formats.codecs import CODECS
from gridclaim.formats.game import Event
from gridclaim.formats.syntax.fields import JsonObject, parse_object
from gridclaim.play.match.challenge import Challenge
from gridclaim.play.match.clocks import Clocks
from gridclaim.play.match.ending import OFF_THE_BOARD, Ending, Reason
from gridclaim.play.match.record import Record, check_par, decode_record, encode_record, new_id
from gridclaim.play.match.seats import Seat, complete_seats
from gridclaim.play.match.stopwatch import Stopwatch

S = TypeVar("S", bound=State, covariant=True)


class Match(Generic[S]):
    """Every move goes through `play`, whether it comes from a click, a file or the network."""

    def __init__(
        self, start: S, seats: Sequence[Seat | str] = (), *, challenge: Challenge | None = None
    ) -> None:
        if not hasattr(type(start), "game"):
            raise wrong_state("a match starts from a game's state", start)
        if not isinstance(challenge, Challenge | None):
            raise SetupError(f"the challenge must be that of another match, not {quoted(challenge)}")
        self.id = new_id()
        self.seats = complete_seats(seats, start.players)
        self.challenge = challenge
        self.clock = Stopwatch()
        self.clocks: Clocks | None = None
        """Each player's time, in a game that has a limit on it. A server runs them."""
        self.last_played: datetime | None = None
        self.event: Event | None = None
        self.is_practice = False
        self.origin: str | None = None
        """The id of the game that this one is a result or a branch of."""
        self.played_by: str | None = None
        """Set in a game that someone else played and shared, which is never one of the owner's results."""
        self._ended: Ending | None = None
        # The line includes moves that were undone, until another move replaces them.
        self._line: list[str] = []
        # A state can be far larger than its move, so past ones are replayed when asked for, and only then kept.
        self._states = [start]
        self._played, self._state = 0, start

    @property
    def start(self) -> S:
        return self._states[0]

    @property
    def state(self) -> S:
        return self._state

    @property
    def states(self) -> tuple[S, ...]:
        """The start, and the state after each of `moves`."""
        self._replay_to(self._played)
        return tuple(self._states[: self._played + 1])

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self._line[: self._played])

    @property
    def undone(self) -> tuple[str, ...]:
        """The moves that `redo` would play, in order."""
        return tuple(self._line[self._played :])

    @property
    def ending(self) -> Ending | None:
        """How the match has ended, if it has. A puzzle that is out of moves has, but can be played on."""
        if self._ended:
            return self._ended
        outcome = self.state.outcome
        if self.challenge and self.challenge.verdict(self._played, outcome is not None) == "lost":
            return Ending(Reason.OUT_OF_MOVES, ())
        return Ending(Reason.PLAYED_OUT, outcome.leaders) if outcome else None

    @property
    def is_over(self) -> bool:
        """Whether no move can be played."""
        return self._ended is not None or self.state.is_over

    def end(self, reason: str, leaders: Sequence[SupportsIndex]) -> None:
        """End the match off the board, with these players as its winners. Going back takes that back too."""
        if reason not in OFF_THE_BOARD:
            raise SetupError(f"the reason must be one of {', '.join(OFF_THE_BOARD)}, not {quoted(reason)}")
        last = self.state.players - 1
        winners = {require_whole("a leader", each, 0, last) for each in require_list("the leaders", leaders)}
        if self.ending:
            raise IllegalMoveError("the game is over")
        self._ended = Ending(Reason(reason), tuple(sorted(winners)))
        del self._line[self._played :], self._states[self._played + 1 :]
        self.clock.pause()

    def last_turn(self, played: SupportsIndex | None = None) -> tuple[str, ...]:
        """The latest run of moves by one player, now or after that many moves."""
        end = first = self._played if played is None else self._checked(played)
        self._replay_to(end)
        while first and self._states[first - 1].turn == self._states[end - 1].turn:
            first -= 1
        return tuple(self._line[first:end])

    def play(self, move: str | SupportsIndex) -> S:
        """Play a move and return the new state. A refused move raises a MoveError and changes nothing."""
        move = self.state.spell(cast(str, move))  # A game that has no numbered moves refuses a number.
        if self._ended:
            raise IllegalMoveError("the game is over")
        if (codec := CODECS.get(self._state.game)) and self._played == codec.most_moves:
            raise IllegalMoveError(codec.too_long)  # No record could hold more.
        after = self.state.play(move)
        if self._line[self._played : self._played + 1] != [move]:
            self._line[self._played :] = [move]
            del self._states[self._played + 1 :]
        return self._arrive(self._played + 1, after)

    def undo(self) -> S:
        if not self._played:
            raise IllegalMoveError("there is no move to undo")
        return self.go_to(self._played - 1)

    def redo(self) -> S:
        if self._played == len(self._line):
            raise IllegalMoveError("there is no move to redo")
        return self.go_to(self._played + 1)

    def restart(self) -> S:
        """Go back to the start and reset the clock. The moves can still be redone."""
        self._played, self._state, self._ended = 0, self.start, None
        self.clock.reset()
        self.clocks = self.clocks and self.clocks.afresh()
        return self.state

    def go_to(self, played: SupportsIndex) -> S:
        """Undo or redo until that many moves are played."""
        played = self._checked(played)
        self._replay_to(played)
        return self._arrive(played, self._states[played])

    def _checked(self, played: SupportsIndex) -> int:
        number = as_whole(played)
        if number is None or not 0 <= number <= len(self._line):
            raise IllegalMoveError(
                f"the game has {len(self._line)} moves, so it cannot go to {quoted(played)}"
            )
        return number

    def _arrive(self, played: int, state: S) -> S:  # type: ignore[misc]  # Only its own states come here.
        self._played, self._state, self._ended = played, state, None
        if state.is_over:
            self.clock.pause()
        else:
            self.clock.start()
        return state

    def _replay_to(self, played: int) -> None:
        for number in range(len(self._states), played + 1):
            is_present = number == self._played
            self._states.append(self._state if is_present else self._states[-1].play(self._line[number - 1]))

    def to_record(self) -> JsonObject:
        record = Record(
            self.id,
            self.start,
            self.seats,
            self.moves,
            self.undone,
            self.clock.seconds,
            self.challenge,
            self.last_played,
            self.event,
            self.is_practice,
            self._ended,
            self.origin,
            self.played_by,
            self.clocks,
        )
        return encode_record(record)

    def to_json(self) -> str:
        return json.dumps(self.to_record())

    @staticmethod
    def from_record(data: JsonObject) -> "Match[State]":
        """Replay a record through the rules. Its clock is paused until the next move."""
        try:
            record = decode_record(data)
            match = Match(record.start, record.seats, challenge=record.challenge)
            check_par(record)
        except (SetupError, MoveError) as error:
            raise FormatError(str(error)) from None
        present = match.start
        for number, move in enumerate((*record.moves, *record.undone), 1):
            try:
                match.play(move)
            except MoveError as error:
                raise FormatError(f"move {number}: {error}") from None
            if number == len(record.moves):
                present = match.state
        match._arrive(len(record.moves), present)
        if record.ending:
            try:
                match.end(record.ending.reason, record.ending.leaders)
            except (SetupError, MoveError) as error:
                raise FormatError(f'"ending": {error}') from None
        match.id, match.clock = record.id or match.id, Stopwatch(record.seconds)
        match.last_played, match.event, match.clocks = record.last_played, record.event, record.clocks
        match.is_practice, match.origin, match.played_by = record.is_practice, record.origin, record.played_by
        return match

    @staticmethod
    def from_json(text: str | bytes) -> "Match[State]":
        return Match.from_record(parse_object(text))
