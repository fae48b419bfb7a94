"""A match being played: each change is saved, the computer takes its turns, and watchers are told."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from gridclaim.core.errors import GridclaimError, IllegalMoveError
from gridclaim.core.state import Board
from gridclaim.engines.worker.queue import EngineQueue, Ticket, Urgency
from gridclaim.play.games import kind_of
from gridclaim.play.live.coach import Coach
from gridclaim.play.live.saver import Saver
from gridclaim.play.live.tasks import Tasks
from gridclaim.play.match.challenge import Help
from gridclaim.play.match.ending import Reason
from gridclaim.play.match.match import Match
from gridclaim.play.match.record import decode_record, new_id
from gridclaim.play.match.results import result_id, return_to
from gridclaim.play.match.seats import Seat, complete_seats
from gridclaim.play.storage.rows import SavedGame
from gridclaim.play.storage.store import Store

PACE_SECONDS = 0.5
"""The least time that a computer's move takes, so that people can follow it."""

_OVERTAKEN = "this game has moved on in another window; here it is as it stands"


class StaleGameError(GridclaimError):
    """The game changed before this request arrived."""


@dataclass(frozen=True)
class Backing:
    """What all the live games of one program share."""

    store: Store
    engines: EngineQueue
    pace: float = PACE_SECONDS


class LiveGame:
    """A change takes effect at once, and watchers hear of it when it is in the store.

    The stopwatch runs, and the computer plays, only while someone watches.
    """

    def __init__(self, saved: SavedGame, backing: Backing) -> None:
        self.saved, self.kind, self.backing = saved, kind_of(saved.match), backing
        self.tasks = Tasks(self.notify)
        self.coach = self._new_coach()
        self.refusal: StaleGameError | None = None
        """Why the latest change did not stand, for a front end that does not wait for `stored`."""
        self._saver = Saver(backing.store, saved.revision, self._on_saved)
        self._watchers: list[Callable[[], None]] = []

    @property
    def match(self) -> Match[Board]:
        return self.saved.match

    @property
    def revision(self) -> int:
        return self.saved.revision

    @property
    def warning(self) -> str | None:
        return self.backing.store.warning or self.tasks.failure

    @property
    def is_idle(self) -> bool:
        """Whether nothing would be lost by forgetting it."""
        return not (self._watchers or self.tasks.running or self._saver.is_busy)

    @property
    def people(self) -> set[int]:
        """The seats that are not the computer's."""
        return {index for index, seat in enumerate(self.match.seats) if seat.level is None}

    @property
    def computer_is_to_move(self) -> bool:
        return not self.match.is_over and self.match.state.turn not in self.people

    @property
    def may_reseat(self) -> bool:
        """Before the first move, or the first one here of a game from a link or a file."""
        match = self.match
        return not match.ending and not ((match.moves or match.undone) and self.revision)

    @property
    def is_getting_ready(self) -> bool:
        """Whether something is waiting for the engine to compile."""
        level = self.match.seats[self.match.state.turn].level or 0
        waiting = self.tasks.running - (set() if self.kind.needs_engine(level) else {"computer"})
        return bool(waiting) and not self.backing.engines.worker.is_warm(self.kind.name)

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)
        if len(self._watchers) == 1:
            self._carry_on()

    def unwatch(self, watcher: Callable[[], None]) -> None:
        """The search for par goes on, since the history and the next visit want it too."""
        self._watchers.remove(watcher)
        if not self._watchers:
            self.tasks.cancel(*self.tasks.running - {"par"})
            if self.match.clock.is_running:
                self.match.clock.pause()
                self.save()

    def notify(self) -> None:
        if not self._saver.is_busy:
            for watcher in list(self._watchers):
                watcher()

    def save(self) -> None:
        """For a change to anything but the moves, such as the party."""
        self._set_stopwatch()
        if not self.match.ending:  # A finished game that is only looked at again keeps its date.
            self.match.last_played = datetime.now(UTC)
        self._saver.save(self.saved)

    async def stored(self) -> None:
        """Wait until every change is in the store. Raises if another program changed the game first."""
        if not await self._saver.finish():
            raise StaleGameError(_OVERTAKEN)

    async def become_idle(self) -> None:
        """Wait for the background work that outlasts the watchers."""
        while self.tasks.running or self._saver.is_busy:
            await self.tasks.finish(*self.tasks.running)
            await self._saver.finish()

    def reseat(self, seats: Sequence[Seat]) -> None:
        """A game that others began becomes practice, or a result against the computer would mean nothing."""
        if not self.may_reseat:
            raise IllegalMoveError("the players can be changed only before the first move")
        complete = complete_seats(seats, self.match.state.players)
        self.match.is_practice |= bool(self.match.moves) and self.kind.retry_is_practice
        self._change(lambda: setattr(self.match, "seats", complete))

    def play(self, move: str) -> None:
        if self.computer_is_to_move:
            raise IllegalMoveError(f"it is {self.match.seats[self.match.state.turn].name}'s turn")
        self._change(lambda: self.match.play(move))

    def end(self, reason: Reason, leaders: Sequence[int]) -> None:
        self._change(lambda: self.match.end(reason, leaders))

    def undo_target(self, seats: set[int] | None = None) -> int | None:
        """The last point at which one of these seats, or any person, was to move."""
        seats, states = self.people if seats is None else seats, self.match.states
        return next(
            (index for index in reversed(range(len(states) - 1)) if states[index].turn in seats), None
        )

    def undo(self) -> None:
        if (target := self.undo_target()) is None:
            raise IllegalMoveError("there is no move to undo")
        self.go_back(target)

    def go_back(self, played: int) -> None:
        """Where the computer was to move, its moves stand, so that there is a move of one's own to try again."""
        states, people = self.match.states, self.people
        if not 0 <= played < len(states) - 1:
            raise IllegalMoveError(
                f"the game has {len(states) - 1} moves, so it cannot go back to move {played + 1}"
            )
        nearest = (*range(played, len(states) - 1), *reversed(range(played)))
        target = next((index for index in nearest if states[index].turn in people), played)
        self._change(lambda: self.match.go_to(target), Help.UNDO)

    def redo(self) -> None:
        def redo_with_replies() -> None:
            self.match.redo()
            self._redo_computers_moves()

        self._change(redo_with_replies)

    def restart(self) -> None:
        def restart_with_opening() -> None:
            self.match.restart()
            if self.people:
                self._redo_computers_moves()

        self._change(restart_with_opening, Help.RESTART if self.match.moves else None)

    def _new_coach(self) -> Coach:
        return Coach(self.kind.adviser(self.match), self.tasks, self._ticket, self._note)

    def _ticket(self, urgency: Urgency) -> Ticket:
        return Ticket(self.backing.engines, self.kind.name, self.saved.owner, urgency)

    def _note(self, help_taken: Help | None) -> None:
        """The coach has added to the match, or given help."""
        if help_taken:
            self._branch_off()
            self.coach.adviser.note(help_taken)
        self.save()

    def _branch_off(self) -> None:
        """An earlier result never changes: playing on from one makes a new game."""
        if self.saved.is_result:
            self.match.id, self.saved.is_result = new_id(), False

    def _redo_computers_moves(self) -> None:
        """Left to choose again, it would play others, and the moves after them could not be redone."""
        while self.computer_is_to_move and self.match.undone:
            self.match.redo()

    def _change(self, action: Callable[[], object], help_taken: Help | None = None) -> None:
        match, results = self.match, self.saved.results
        left = result_id(match)
        as_it_ended = decode_record(match.to_record()) if left and left not in results else None
        action()
        self._branch_off()
        if left and as_it_ended:
            results[left] = as_it_ended
        if help_taken:
            self.coach.adviser.note(help_taken)
        self.coach.follow()
        if (reached := result_id(match)) != left:
            match.is_practice |= left is not None and self.kind.retry_is_practice
            if reached in results:
                return_to(match, results[reached])
        self.saved.revision += 1
        match.last_played, self.refusal = datetime.now(UTC), None
        self.tasks.cancel("computer")
        self._carry_on()
        self._saver.save(self.saved)

    def _on_saved(self, theirs: SavedGame | None) -> None:
        if theirs:
            theirs.revision = max(theirs.revision, self.revision + 1)  # So that pages see a change.
            self.tasks.cancel(*self.tasks.running)
            self.saved, self.refusal = theirs, StaleGameError(_OVERTAKEN)
            self.coach = self._new_coach()
            self._carry_on()
        self.notify()

    def _carry_on(self) -> None:
        self._set_stopwatch()
        if self._watchers:
            self.coach.find_par()
            if self.computer_is_to_move:
                self.tasks.start("computer", self._computer_move)

    def _set_stopwatch(self) -> None:
        party = self.saved.party
        if self._watchers and not self.match.ending and not (party and party.open_seats):
            self.match.clock.start()
        else:
            self.match.clock.pause()

    async def _computer_move(self) -> Callable[[], None]:
        began = time.monotonic()
        await self._saver.finish()  # Or moves could pile up before anyone has seen the first.
        state = self.match.state
        level = self.match.seats[state.turn].level or 1
        if self.kind.needs_engine(level):
            ticket = self._ticket(Urgency.MOVE)
            move = await self.tasks.insist(lambda: self.kind.searched_move(state, level, ticket))
        else:
            move = self.kind.quick_move(state, level)
        # A run of moves by one player goes faster, or a long chain would take a minute.
        pace = self.backing.pace / (2 if state.play(move).turn == state.turn else 1)
        await asyncio.sleep(pace - (time.monotonic() - began))
        return lambda: self._change(lambda: self.match.play(move))
