"""Finding the saved game that a player means. Each function gives a match and its revision."""

from datetime import date
from typing import Any

from gridclaim.play.match.match import Match
from gridclaim.play.new_game import daily_match
from gridclaim.play.storage.store import Store, UnknownGameError


def daily_game(store: Store, day: date) -> tuple[Match[Any], int]:
    """The day's game as it was left, so that starting it again does not wipe the help taken."""
    started = store.daily(day)
    return store.load(started) if started else (daily_match(day), 0)


def game_to_resume(store: Store, game: str | None = None) -> tuple[Match[Any], int]:
    latest = store.latest_unfinished(game)
    if latest is None:
        raise UnknownGameError(f"there is no unfinished game{f' of {game}' if game else ''} to resume")
    return store.load(latest)
