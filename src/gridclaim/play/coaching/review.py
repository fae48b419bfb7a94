"""A grade for each move of a game.

It is made in two parts, so that a front end can show progress: `assess` searches one position, and
`build_review` compares the positions. Assess from the last to the first, as searches reuse later results.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from gridclaim.core.claim import Claim
from gridclaim.core.errors import SetupError
from gridclaim.core.flood import Flood, Solution
from gridclaim.engines.analysis import Analysis
from gridclaim.engines.solving import solve
from gridclaim.engines.stop import Stop
from gridclaim.engines.worker.process import JOB_MEMORY_MB
from gridclaim.play.coaching.hints import fault
from gridclaim.play.match.match import Match
from gridclaim.play.words import counted

_TOTAL_SECONDS = 15
_MOST_SECONDS_A_POSITION = 0.5


@dataclass(frozen=True)
class Grade:
    """`loss` is in moves for Flood-It, and otherwise in points of margin.

    `outlook` is where best play leads after the move: the game's length, or the first seat's final margin.
    """

    number: int
    player: int
    move: str
    loss: int
    better: str | None
    proved: bool
    outlook: int
    comment: str | None


@dataclass(frozen=True)
class Review:
    """`outlook` is that of the start. `turning_point` is the number of the move that decided the result."""

    grades: tuple[Grade, ...]
    outlook: int
    turning_point: int | None
    verdict: str


def seconds_per_position(match: Match[Any]) -> float:
    """Raises SetupError for a game that cannot be reviewed."""
    if not isinstance(match.state, Flood | Claim) or match.state.players > 2:
        raise SetupError("only Flood-It and two-player games of Dots or Boxes can be reviewed")
    return min(_MOST_SECONDS_A_POSITION, _TOTAL_SECONDS / len(match.states))


def assess(position: Flood | Claim, seconds: float, *, stop: Stop) -> Solution | Analysis:
    if isinstance(position, Flood):
        return solve(position, seconds=seconds, memory_mb=JOB_MEMORY_MB, stop=stop)
    return solve(position, all_moves=True, seconds=seconds, memory_mb=JOB_MEMORY_MB, stop=stop)


def build_review(match: Match[Any], assessments: Sequence[Any]) -> Review:
    """`assessments` has one entry for each of the match's states."""
    return (
        _flood_review(match, assessments)
        if isinstance(match.state, Flood)
        else _claim_review(match, assessments)
    )


def _flood_review(match: Match[Flood], assessments: Sequence[Solution]) -> Review:
    solutions = list(assessments)
    if match.challenge and match.challenge.par and match.challenge.par.length <= solutions[0].length:
        solutions[0] = Solution(
            match.challenge.par.moves, max(match.challenge.par.lower_bound, solutions[0].lower_bound)
        )
    moves = match.moves
    # Where a search fell short, the game itself may show a shorter way.
    for index in reversed(range(len(moves))):
        here, later = solutions[index : index + 2]
        if later.length + 1 < here.length:
            solutions[index] = Solution((moves[index], *later.moves), here.lower_bound)
    grades, left = [], solutions[0].length
    for number, move in enumerate(moves, 1):
        before, after = solutions[number - 1 : number + 1]
        # No move makes a board harder, and the first move of a solution brings it one nearer.
        remaining = min(after.length, left - (move == before.moves[0] and left == before.length))
        loss, left = int(remaining >= left), remaining
        better = before.moves[0] if loss and before.moves[0] != move else None
        comment = ("Cost a move" if match.states[number - 1].gain(move) else "Took nothing") if loss else None
        grades.append(
            Grade(number, 0, move, loss, better, before.optimal and after.optimal, number + left, comment)
        )
    losses = sum(grade.loss for grade in grades)
    verdict = f"{counted(losses, 'move')} could have been saved." if losses else "No move was wasted."
    return Review(tuple(grades), solutions[0].length, None, verdict + _caveat(grades))


def _claim_review(match: Match[Claim], analyses: Sequence[Analysis]) -> Review:
    states, grades = match.states, []
    outlooks = [
        state.scores[0] - state.scores[1] + analysis.value * (-1 if state.turn else 1)
        for state, analysis in zip(states, analyses, strict=True)
    ]
    for index, move in enumerate(match.moves):
        state, analysis = states[index], analyses[index]
        site, proved = state.grid.site(move), analysis.exact and analyses[index + 1].exact
        if proved or not analysis.values or site not in analysis.values:
            loss = (outlooks[index] - outlooks[index + 1]) * (-1 if state.turn else 1)
        else:
            # Two estimates from one search compare better than estimates from two.
            loss = analysis.value - analysis.values[site]
        better = analysis.best if loss > 0 and analysis.best != site else None
        if better is None:
            grades.append(Grade(index + 1, state.turn, move, 0, None, proved, outlooks[index + 1], None))
        else:
            comment = fault(state, site, better)
            grades.append(
                Grade(
                    index + 1,
                    state.turn,
                    move,
                    loss,
                    state.spell(better),
                    proved,
                    outlooks[index + 1],
                    comment,
                )
            )
    turning = _turning_point(grades, outlooks[-1])
    return Review(
        tuple(grades),
        outlooks[0],
        turning.number if turning else None,
        _claim_verdict(match, turning, outlooks[-1]) + _caveat(grades),
    )


def _turning_point(grades: Sequence[Grade], final: int) -> Grade | None:
    """The last move that threw a better result away for the one that the game had."""
    for grade in reversed(grades):
        side = -1 if grade.player else 1
        got, possible = side * grade.outlook, side * grade.outlook + grade.loss
        if _sign(possible) > _sign(got) == _sign(side * final):
            return grade
    return None


def _claim_verdict(match: Match[Claim], turning: Grade | None, final: int) -> str:
    if turning is None:
        return "No single move was found that changed the result."
    deed = f"{'' if turning.proved else 'probably '}{'lost the game' if final else 'let the win slip'}"
    name = match.seats[turning.player].name
    return f"{name} {deed} at move {turning.number}, {turning.move}; {turning.better} was better."


def _caveat(grades: Sequence[Grade]) -> str:
    estimated = sum(not grade.proved for grade in grades)
    return f" {estimated} of {len(grades)} grades are estimates." if estimated else " Every grade is proved."


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
