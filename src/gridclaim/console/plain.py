"""A game a line at a time, for any terminal, a screen reader or a pipe."""

import sys
import textwrap
from typing import Any

from rich.console import Console
from rich.text import Text

from gridclaim.console import reports
from gridclaim.console.boards import PLAIN_CHARACTERS, Marks, board_text
from gridclaim.console.input_lines import InputLines
from gridclaim.console.rules import COACH_LEGENDS, MARKS, rules
from gridclaim.core.errors import GridclaimError, IllegalMoveError, MalformedMoveError, quoted
from gridclaim.core.flood import Flood
from gridclaim.engines.worker.process import Worker
from gridclaim.play.live.game import LiveGame
from gridclaim.play.match.match import Match
from gridclaim.play.new_game import rematch
from gridclaim.play.storage.store import Store
from gridclaim.play.words import TITLES, sentence

_HELP = """\
rules                 how to play, and what the marks mean
undo, redo, restart   go back and forth
hint                  a good move, and why
solution, step        Flood-It: show a shortest solution; play its next move
preview COLOUR        Flood-It: mark with + what a colour would take
coach                 Dots, Boxes: mark safe moves, chains and loops
review, retry N       after the game: grade the moves; play again from move N
new                   a new board, or a rematch
link, records         a link that holds this board; your bests and streak
quit                  stop; the game is saved, and --resume goes on with it"""


class PlainGame:
    def __init__(self, match: Match[Any], revision: int, store: Store, worker: Worker) -> None:
        self._store, self._worker = store, worker
        self._console = Console(soft_wrap=True, highlight=False)
        self._is_interactive = sys.stdin is not None and sys.stdin.isatty()
        self._table = LiveGame(match, store, worker, revision=revision, pace=0)
        self._overlay = False
        self._warned: str | None = None
        self._reported = (self._table.revision, len(match.moves))

    async def run(self) -> None:
        self._table.watch(self._report_computer)
        try:
            await self._open()
            self._prompt()
            lines = InputLines()
            while (line := await lines.next()) is not None and line.lower() not in ("quit", "exit"):
                await self._obey(line)
        finally:
            self._table.unwatch(self._report_computer)

    async def _open(self) -> None:
        state = self._table.match.state
        self._table.save()
        example = "a colour" if isinstance(state, Flood) else f"a move such as {state.grid.names[0]}"
        self._say(f"{TITLES[state.game]}, {state.rows}x{state.cols}. Type {example}, rules or help.")
        await self._show()

    async def _obey(self, line: str) -> None:
        try:
            if line and await self._carry_out(line):
                await self._show()
        except GridclaimError as error:
            self._complain(sentence(error))
        self._prompt()

    async def _carry_out(self, line: str) -> bool:
        """Returns whether to show the board again."""
        table = self._table
        match line.lower().split():
            case ["undo"]:
                table.undo()
            case ["redo"]:
                table.redo()
            case ["restart"]:
                table.restart()
            case ["retry", number] if number.isdecimal():
                table.go_back(int(number) - 1)
            case ["hint"]:
                table.coach.ask_hint()
            case ["solution"]:
                table.coach.ask_solution()
            case ["step"]:
                table.coach.ask_solution()
                await self._wait_for("solution")
                if move := table.coach.advised_move:
                    table.play(move)
            case ["coach"]:
                if table.match.state.game not in COACH_LEGENDS:
                    raise IllegalMoveError("only Dots and Boxes have a coach; try hint or solution")
                self._overlay = not self._overlay
            case ["new"]:
                await self._next_game()
                return False
            case ["preview", _] | ["review"] | ["link"] | ["records"] | ["rules"] | ["help" | "?"]:
                await self._tell(*line.split())
                return False
            case ["retry", *_]:
                raise MalformedMoveError("say which move to play again from, as in: retry 1")
            case ["preview"]:
                raise MalformedMoveError("say which colour to preview, after the word preview")
            case _:
                table.play(reports.typed_move(table.match, line))
        return True

    async def _tell(self, subject: str, move: str = "") -> None:
        match, coach = self._table.match, self._table.coach
        match subject.lower():
            case "preview":
                if not isinstance(match.state, Flood):
                    raise MalformedMoveError(f"only Flood-It can preview a move such as {quoted(move)}")
                self._say(board_text(match.state, match.seats, Marks(hint=reports.typed_move(match, move))))
            case "review":
                coach.ask_review()
                await self._wait_for("review")
                if coach.review:
                    self._say(
                        *(reports.grade_line(match, grade) for grade in coach.review.grades if grade.loss)
                    )
                    self._say(coach.review.verdict)
            case "link":
                self._say(reports.link(match))
            case "records":
                self._say(*reports.records([listed.summary for listed in self._store.listing()]))
            case "rules":
                width = self._console.width
                self._say(*(textwrap.fill(text, width) for text in rules(match.state.game)))
                self._say("", *MARKS[match.state.game])
            case _:
                self._say(_HELP)

    async def _next_game(self) -> None:
        match = rematch(self._table.match)
        self._table.unwatch(self._report_computer)
        self._table = LiveGame(match, self._store, self._worker, pace=0)
        self._reported = (0, 0)
        self._table.watch(self._report_computer)
        await self._open()

    async def _wait_for(self, *tasks: str) -> None:
        if self._is_interactive and self._table.tasks.running & set(tasks) and self._table.is_getting_ready:
            self._say("Waiting for the engine to get ready…")
        await self._table.tasks.finish(*tasks)
        for problem in {self._table.warning, self._table.tasks.failure} - {self._warned}:
            if problem:
                self._complain(problem)
                self._warned = problem

    async def _show(self) -> None:
        table = self._table
        # Play never waits for par, but the result does.
        await self._wait_for("computer", "hint", "solution", *(["par"] if table.match.state.is_over else []))
        state = table.match.state
        self._say("", board_text(state, table.match.seats, reports.marks(table, overlay=self._overlay)))
        if isinstance(state, Flood) and not state.is_over:
            self._say(reports.legend(state))
        elif self._overlay and not state.is_over:
            self._say(COACH_LEGENDS[state.game])
        self._say(reports.status(table, self._console.width), reports.message(table))
        if state.is_over and self._is_interactive:
            self._say("Type review, new or quit.")

    def _report_computer(self) -> None:
        match = self._table.match
        revision, played = self._reported
        if self._table.revision != revision and len(match.moves) == played + 1:
            seat = match.seats[match.states[-2].turn]
            if seat.level:
                self._say(f"{seat.name} plays {match.moves[-1]}.")
        self._reported = (self._table.revision, len(match.moves))

    def _say(self, *lines: str | Text) -> None:
        for line in lines:
            text = Text(line) if isinstance(line, str) else line
            if self._console.options.ascii_only:
                text.plain = text.plain.translate(PLAIN_CHARACTERS)
            self._console.print(text)

    def _complain(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)

    def _prompt(self) -> None:
        if self._is_interactive:
            print("> ", end="", flush=True)
