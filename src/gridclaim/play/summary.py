"""A game in a few facts. Lists and statistics read these, and so need not replay every record."""

from dataclasses import dataclass
from typing import Any

from gridclaim.core.claim import Claim
from gridclaim.core.flood import Flood
from gridclaim.play.match.match import Match
from gridclaim.play.words import counted

_OUT_OF_MOVES = "Lost: out of moves."


@dataclass(frozen=True)
class Summary:
    """`result` is a sentence once the game is over or lost. The fields from `colors` on are Flood-It's."""

    game: str
    size: str
    moves: int
    seconds: float
    result: str | None
    names: list[str]
    levels: list[int | None]
    leaders: list[int]
    practice: bool = False
    colors: int | None = None
    par: int | None = None
    par_proved: bool = False
    won: bool = False
    daily: str | None = None
    helps: tuple[str, ...] = ()


def summarise(match: Match[Any]) -> Summary:
    state, challenge = match.state, match.challenge
    flood: dict[str, Any] = {"colors": len(state.colors)} if isinstance(state, Flood) else {}
    if challenge:
        flood |= {
            "par": challenge.par and challenge.par.length,
            "par_proved": bool(challenge.par and challenge.par.optimal),
            "won": challenge.verdict(len(match.moves), state.is_over) == "won",
            "daily": challenge.daily and challenge.daily.isoformat(),
            "helps": tuple(sorted(challenge.helps)),
        }
    return Summary(
        state.game,
        f"{state.rows}x{state.cols}",
        len(match.moves),
        round(match.clock.seconds, 1),
        result_of(match) or (_OUT_OF_MOVES if is_lost(match) else None),
        [seat.name for seat in match.seats],
        [seat.level for seat in match.seats],
        list(state.outcome.leaders) if state.is_over else [],
        match.is_practice,
        **flood,
    )


def result_of(match: Match[Any]) -> str | None:
    if not match.state.is_over:
        return None
    return _flood_result(match) if isinstance(match.state, Flood) else _claim_result(match)


def is_lost(match: Match[Any]) -> bool:
    """Whether a Flood-It game has run out of moves, played on or not."""
    return (
        match.challenge is not None
        and match.challenge.verdict(len(match.moves), match.state.is_over) == "lost"
    )


def par_words(match: Match[Any]) -> str | None:
    par = match.challenge and match.challenge.par
    return f"{'par' if par.optimal else 'best known'} {par.length}" if par else None


def _flood_result(match: Match[Flood]) -> str:
    moves, challenge = len(match.moves), match.challenge
    flooded = f"Flooded in {counted(moves, 'move')}"
    if not challenge or not challenge.par:
        return f"{flooded}."
    if is_lost(match):
        return f"{flooded}, over the limit of {challenge.limit}, so it is not a win."
    if over := moves - challenge.par.length:
        return f"You win! {flooded}, {over} over {par_words(match)}."
    return f"You win! {flooded}: {'a perfect game' if challenge.par.optimal else 'the best known'}."


def _claim_result(match: Match[Claim]) -> str:
    assert match.state.outcome
    scores = "\u2013".join(map(str, sorted(match.state.scores, reverse=True)))
    *others, last = (match.seats[player].name for player in match.state.outcome.leaders)
    if not others:
        return f"{last} wins, {scores}."
    return (
        f"A tie, {scores}."
        if len(others) + 1 == len(match.seats)
        else f"A tie between {', '.join(others)} and {last}, {scores}."
    )
