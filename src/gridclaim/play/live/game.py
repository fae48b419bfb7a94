"""A match being played: each change is saved, the computer takes its turns, and watchers are told."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from gridclaim.core.errors import GridclaimError, IllegalMoveError
from gridclaim.core.flood import Flood, Solution
from gridclaim.engines.players import choose_move, needs_kernels
from gridclaim.engines.worker.process import EngineBusyError, Worker
from gridclaim.play.live.coach import Coach
from gridclaim.play.live.tasks import Tasks
from gridclaim.play.match.challenge import Challenge, Help
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import Seat, complete_seats
from gridclaim.play.results import Result, restore_result, result_id
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.store import Store
from gridclaim.play.words import sentence

PACE_SECONDS = 0.5
"""The least time that a computer's move takes, so that people can follow it."""

_RETRY_SECONDS = 1.0


class StaleGameError(GridclaimError):
    """The game changed before this request arrived."""


class LiveGame:
    """The clock runs, and engines work, only while someone watches. `revision` counts changes to the moves."""

    def __init__(
        self,
        match: Match[Any],
        store: Store,
        worker: Worker,
        *,
        revision: int = 0,
        pace: float = PACE_SECONDS,
    ) -> None:
        if isinstance(match.start, Flood) and match.challenge is None:
            match.challenge = Challenge()
        self.match, self.revision = match, revision
        self.warning = store.warning
        self.tasks = Tasks(self.notify)
        self.coach = Coach(self, worker)
        self._store, self._worker, self._pace = store, worker, pace
        self._saved_revision = revision
        self._watchers: list[Callable[[], None]] = []
        self._may_run_clock = True

    @property
    def is_watched(self) -> bool:
        return bool(self._watchers)

    @property
    def is_saved(self) -> bool:
        return self.warning == self._store.warning

    @property
    def people(self) -> set[int]:
        """The seats that are not the computer's."""
        return {index for index, seat in enumerate(self.match.seats) if seat.level is None}

    @property
    def computer_is_to_move(self) -> bool:
        return not self.match.state.is_over and self.match.seats[self.match.state.turn].level is not None

    @property
    def may_reseat(self) -> bool:
        """Before the first move, or the first one here of a game from a link or a file."""
        match = self.match
        return not (match.moves or match.undone) or not (self.revision or match.state.is_over)

    @property
    def is_getting_ready(self) -> bool:
        """Whether something is waiting for the engine to compile."""
        level = self.match.seats[self.match.state.turn].level or 0
        waiting = self.tasks.running - ({"computer"} if not needs_kernels(level) else set())
        return bool(waiting) and not self._worker.is_warm(self.match.state.game)

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)
        if len(self._watchers) == 1:
            self._carry_on()

    def unwatch(self, watcher: Callable[[], None]) -> None:
        self._watchers.remove(watcher)
        if not self._watchers:
            self.tasks.cancel_all()
            if self.match.clock.is_running:
                self.match.clock.pause()
                self.save()

    def hold_clock(self, held: bool) -> None:
        """Keep the clock still, as while a seat is empty."""
        self._may_run_clock = not held
        self._set_clock()

    def reseat(self, seats: Sequence[Seat]) -> None:
        """A game that others began becomes practice, or a result against the computer would mean nothing."""
        if not self.may_reseat:
            raise IllegalMoveError("the players can be changed only before the first move")
        complete = complete_seats(seats, self.match.state.players)
        self.match.is_practice |= bool(self.match.moves)
        self._change(lambda: setattr(self.match, "seats", complete))

    def play(self, move: str) -> None:
        if self.computer_is_to_move:
            raise IllegalMoveError(f"it is {self.match.seats[self.match.state.turn].name}'s turn")
        self._change(lambda: self.match.play(move))

    def undo_target(self, seats: set[int] | None = None) -> int | None:
        """The last point at which one of these seats, or any person, was to move."""
        seats = self.people if seats is None else seats
        states = self.match.states
        return next(
            (index for index in reversed(range(len(states) - 1)) if states[index].turn in seats), None
        )

    def undo(self) -> None:
        target = self.undo_target()
        if target is None:
            raise IllegalMoveError("there is no move to undo")
        self.go_back(target)

    def go_back(self, played: int) -> None:
        if not 0 <= played < len(self.match.moves):
            raise IllegalMoveError(
                f"the game has {len(self.match.moves)} moves, so it cannot go back to move {played + 1}"
            )
        self._change(lambda: self.match.go_to(played), Help.UNDO)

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

    def note_help(self, kind: Help) -> None:
        if self.match.challenge and kind not in self.match.challenge.helps:
            self.match.challenge.helps.add(kind)
            self.save()

    def offer_par(self, solution: Solution) -> None:
        """Make a solution of the whole board the par, unless the par is as short."""
        if challenge := self.match.challenge:
            par = challenge.par or solution
            shortest = min(par, solution, key=lambda each: each.length)
            challenge.par = replace(shortest, lower_bound=max(par.lower_bound, solution.lower_bound))

    def save(self, *, forgive_help: bool = False) -> bool:
        """False means that another program changed the game first, and that its version is now the one here."""
        try:
            if not self._store.save(
                self.match, self.revision, over=self._saved_revision, forgive_help=forgive_help
            ):
                self.match, saved = self._store.load(self.match.id)
                self._saved_revision, self.revision = saved, max(saved, self.revision + 1)
                self._moved_on()
                return False
            self._saved_revision, self.warning = self.revision, self._store.warning
        except StoreError as error:
            self.warning = f"{sentence(error)} Play goes on, but this game is not being saved."
        return True

    def notify(self) -> None:
        for watcher in list(self._watchers):
            watcher()

    def _redo_computers_moves(self) -> None:
        """Left to choose again, it would play others, and the moves after them could not be redone."""
        while self.computer_is_to_move and self.match.undone:
            self.match.redo()

    def _change(self, action: Callable[[], object], help_taken: Help | None = None) -> None:
        match, before = self.match, Result.of(self.match)
        action()
        self.revision += 1
        if match.challenge and help_taken:
            match.challenge.helps |= {help_taken, Help.SOLUTION} if match.challenge.reviewed else {help_taken}
        if match.challenge and match.challenge.par and match.state.is_over:
            self.offer_par(Solution(match.moves, 0))
        restored = self._settle_results(before)
        if not self.save(forgive_help=restored is not None):
            raise StaleGameError("this game has moved on in another window; here it is as it stands")
        if restored and self.is_saved:
            self._store.delete_copy(restored)
        self._moved_on()

    def _settle_results(self, before: Result | None) -> str | None:
        """Keep the result that the game has left. Returns the id of a kept one that it has come back to."""
        now = result_id(self.match)
        if before and before.id == now:
            return None
        if before:
            before.keep(self._store)
            self.match.is_practice = not self.match.challenge
        return now if now and restore_result(self.match, now, self._store) else None

    def _moved_on(self) -> None:
        self.tasks.cancel("computer")
        self.coach.forget_position()
        self._carry_on()
        self.notify()

    def _carry_on(self) -> None:
        self._set_clock()
        if self.is_watched:
            self.coach.find_par()
            if self.computer_is_to_move:
                self.tasks.start("computer", self._computer_move)

    def _set_clock(self) -> None:
        if self.is_watched and self._may_run_clock and not self.match.state.is_over:
            self.match.clock.start()
        else:
            self.match.clock.pause()

    async def _computer_move(self) -> Callable[[], None]:
        state, began = self.match.state, time.monotonic()
        level = self.match.seats[state.turn].level
        assert level
        site = None if needs_kernels(level) else choose_move(state, level)
        while site is None:
            try:
                site = await self._worker.run(state.game, choose_move, state, level)
            except EngineBusyError:
                await asyncio.sleep(_RETRY_SECONDS)
        # A run of captures goes faster, or a long chain would take a minute.
        pace = self._pace / 2 if state.closed_by(site) else self._pace
        await asyncio.sleep(pace - (time.monotonic() - began))
        return lambda: self._change(lambda: self.match.play(state.spell(site)))
