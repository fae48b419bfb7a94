"""The settings of a new game, the same in the browser and the terminal, and the match that they make."""

import secrets
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

from gridclaim.core.claim import CLAIM_GAMES, Claim
from gridclaim.core.errors import SetupError, quoted
from gridclaim.core.flood import STARTS, Flood
from gridclaim.core.state import State
from gridclaim.play.match.challenge import DAILY_SLACK, DIFFICULTIES, Challenge, daily_board
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import Seat

TURN_BASED_GAMES = (Flood.game, *CLAIM_GAMES)
DEFAULT_DIFFICULTY = "normal"
DEFAULT_LEVEL = 2
DEFAULT_COLORS = 6
DEFAULT_SIZES = {"flood": (14, 14), "dots": (5, 5), "boxes": (5, 5)}
FLOOD_PRESETS = {"Small": (8, 8, 4), "Medium": (12, 12, 6), "Classic": (14, 14, 6), "Large": (21, 21, 6)}
"""Rows, columns and colours."""

CLAIM_PRESETS = {"Tiny": (2, 2), "Small": (3, 3), "Classic": (5, 5), "Large": (8, 8)}


@dataclass(frozen=True)
class Settings:
    """`colors`, `start` and `difficulty` are Flood-It's; `seats` and `points` are for Dots and Boxes."""

    game: str
    size: tuple[int, int] | None = None
    seed: int | None = None
    colors: int = DEFAULT_COLORS
    start: str = STARTS[0]
    difficulty: str = DEFAULT_DIFFICULTY
    seats: tuple[Seat, ...] = (Seat(), Seat())
    points: bool = False


def require_turn_based(game: str) -> None:
    if game not in TURN_BASED_GAMES:
        raise SetupError(f"the game must be flood, dots or boxes, not {quoted(game)}")


def require_playable(start: State) -> None:
    require_turn_based(start.game)
    if start.is_over:
        raise SetupError("that board is finished already, so there is nothing to play")


def new_match(settings: Settings) -> Match[Any]:
    require_turn_based(settings.game)
    rows, cols = settings.size or DEFAULT_SIZES[settings.game]
    seed = secrets.randbits(64) if settings.seed is None else settings.seed
    if settings.game == Flood.game:
        return match_from(
            Flood.random(rows, cols, settings.colors, seed=seed, start=settings.start), settings
        )
    start = CLAIM_GAMES[settings.game](rows, cols)
    return match_from(start.with_random_points(seed=seed) if settings.points else start, settings)


def match_from(start: Flood | Claim, settings: Settings) -> Match[Any]:
    """A match on a given board, with the settings' difficulty or seats."""
    require_playable(start)
    if isinstance(start, Flood):
        return Match(start, challenge=Challenge(slack_of(settings.difficulty)))
    return Match(replace(start, players=len(settings.seats), selected=(), captured=()), settings.seats)


def daily_match(day: date) -> Match[Flood]:
    return Match(daily_board(day), challenge=Challenge(DAILY_SLACK, daily=day))


def rematch(match: Match[Any]) -> Match[Any]:
    """The same again: a new board of the same kind, or the same board with the next player first."""
    start = match.start
    if isinstance(start, Claim):
        return Match(replace(start, turn=(start.turn + 1) % start.players), match.seats)
    board = Flood.random(start.rows, start.cols, max(2, len(start.colors)), seed=secrets.randbits(64))
    challenge = match.challenge or Challenge()
    # A file's limit was meant for its own board.
    slack = challenge.slack if challenge.given_limit is None else DIFFICULTIES[DEFAULT_DIFFICULTY]
    return Match(replace(board, start=start.start), challenge=Challenge(slack))


def slack_of(difficulty: str) -> int | None:
    """The moves allowed over par, from a difficulty's name or from a number."""
    typed = difficulty.strip().lower()
    if typed in DIFFICULTIES:
        return DIFFICULTIES[typed]
    if typed.isascii() and typed.isdigit() and len(typed) < 9:
        return int(typed)
    names = ", ".join(DIFFICULTIES)
    raise SetupError(
        f"the difficulty must be {names}, or a number of moves over par, not {quoted(difficulty)}"
    )
