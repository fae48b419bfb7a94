"""What the engine tells the players at a table: par, hints, a solution to step through, and the review."""

from typing import TYPE_CHECKING, Any

from gridclaim.core.errors import IllegalMoveError
from gridclaim.core.flood import Flood, Solution
from gridclaim.engines.solving import solve
from gridclaim.engines.worker.process import JOB_MEMORY_MB, Worker
from gridclaim.play.coaching.hints import HINT_SECONDS, Hint, claim_hint
from gridclaim.play.coaching.review import Review, assess, build_review, seconds_per_position
from gridclaim.play.live.tasks import Work
from gridclaim.play.match.challenge import Help
from gridclaim.play.summary import is_lost
from gridclaim.play.words import counted

if TYPE_CHECKING:
    from gridclaim.play.live.game import LiveGame

PAR_SECONDS = 4.0


class Coach:
    """Each `ask_` method returns at once; the table's watchers are told when the answer is here."""

    def __init__(self, table: "LiveGame", worker: Worker) -> None:
        self.hint: Hint | None = None
        self.review: Review | None = None
        self.review_progress = 0.0
        self._table, self._worker = table, worker
        # The best known way through the whole game that passes the position last asked about. Keeping it
        # means that following hints never leads to a longer game than the first one promised.
        self._line: Solution | None = None
        self._solved_from = 0
        self._shown_from: int | None = None

    @property
    def solution(self) -> tuple[tuple[str, ...], int] | None:
        """The solution on show, and how many of its moves have been played."""
        if self._line is None or self._shown_from is None:
            return None
        return self._line.moves[self._shown_from :], len(self._table.match.moves) - self._shown_from

    @property
    def advised_move(self) -> str | None:
        """The next move of the solution on show, or else the hint's."""
        if self.solution:
            moves, played = self.solution
            return moves[played] if played < len(moves) else None
        return self.hint.move if self.hint else None

    @property
    def may_review(self) -> bool:
        match = self._table.match
        return bool(match.moves) and (match.state.is_over or is_lost(match))

    def forget_position(self) -> None:
        self._table.tasks.cancel("hint", "solution", "review")
        self.hint = self.review = None
        if len(self._table.match.moves) < self._solved_from:
            self._line = None  # Up to there it is only the player's own moves, mistakes and all.
        if not self._is_on(self._line) or len(self._table.match.moves) < (self._shown_from or 0):
            self._shown_from = None

    def find_par(self) -> None:
        challenge = self._table.match.challenge
        if challenge and not challenge.par:
            self._table.tasks.start("par", self._find_par)

    def ask_hint(self) -> None:
        if self._table.computer_is_to_move:
            raise IllegalMoveError("wait for your turn to ask for a hint")
        self._ask_about_position("hint", self._find_hint)

    def ask_solution(self) -> None:
        if not isinstance(self._table.match.state, Flood):
            raise IllegalMoveError("only Flood-It has a solution to show")
        self._ask_about_position("solution", self._find_solution)

    def hide_solution(self) -> None:
        self._shown_from = None
        self._table.notify()

    def ask_review(self) -> None:
        if not self.may_review:
            raise IllegalMoveError("the review comes after the game")
        seconds = seconds_per_position(self._table.match)
        if self.review is None:
            self._ask("review", lambda: self._find_review(seconds))

    def _ask_about_position(self, name: str, work: Work) -> None:
        if self._table.match.state.is_over:
            raise IllegalMoveError("the game is over")
        self._ask(name, work)

    def _ask(self, name: str, work: Work) -> None:
        self._worker.require_room()
        self._table.tasks.start(name, work)
        self._table.notify()

    def _is_on(self, line: Solution | None) -> bool:
        moves = self._table.match.moves
        return line is not None and line.moves[: len(moves)] == moves

    async def _solve(self, board: Flood, seconds: float) -> Solution:
        return await self._worker.run(board.game, solve, board, seconds=seconds, memory_mb=JOB_MEMORY_MB)

    async def _find_par(self) -> None:
        self._table.offer_par(await self._solve(self._table.match.start, PAR_SECONDS))
        if self._table.match.state.is_over:
            self._table.offer_par(Solution(self._table.match.moves, 0))
        self._table.save()

    async def _find_line(self) -> Solution:
        match = self._table.match
        known = [
            line
            for line in (self._line, match.challenge and match.challenge.par)
            if line and self._is_on(line)
        ]
        if not known:
            rest = await self._solve(match.state, HINT_SECONDS)
            known = [Solution((*match.moves, *rest.moves), len(match.moves) + rest.lower_bound)]
            self._solved_from = len(match.moves)
        self._line = min(known, key=lambda line: line.length)
        return self._line

    async def _find_hint(self) -> None:
        match = self._table.match
        if not isinstance(match.state, Flood):
            self.hint = await self._worker.run(match.state.game, claim_hint, match.state)
            return
        line, played = await self._find_line(), len(match.moves)
        way = "the shortest way" if line.optimal else "the best known way"
        total = f", {line.length} in all" if played else ""
        reason = f"From here {way} takes {counted(line.length - played, 'move')}{total}."
        self.hint = Hint(line.moves[played], reason, line.optimal)
        self._table.note_help(Help.HINT)

    async def _find_solution(self) -> None:
        await self._find_line()
        self._shown_from = len(self._table.match.moves)
        self._table.note_help(Help.SOLUTION)

    async def _find_review(self, seconds: float) -> None:
        match = self._table.match
        states = match.states
        assessments: list[Any] = []
        self.review_progress = 0.0
        for state in reversed(states):
            assessments.append(await self._worker.run(state.game, assess, state, seconds))
            # Whole percents only, so that a long game does not send thousands of updates.
            if (progress := round(len(assessments) / len(states), 2)) > self.review_progress:
                self.review_progress = progress
                self._table.notify()
        self.review = build_review(match, assessments[::-1])
        if match.challenge and not match.challenge.reviewed:
            match.challenge.reviewed = True
            self._table.save()
