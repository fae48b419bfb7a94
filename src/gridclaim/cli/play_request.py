"""From the options of `gridclaim play` to a game on the screen."""

import asyncio
import contextlib
import os
import sys
from dataclasses import dataclass, replace
from typing import Any

from gridclaim.cli.inputs import open_argument
from gridclaim.core.errors import SetupError, quoted
from gridclaim.core.flood import Flood, start_cell
from gridclaim.engines.worker.process import Worker
from gridclaim.formats.position import parse_size
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import PLAYER_COLORS, Seat, complete_seats
from gridclaim.play.new_game import (
    TURN_BASED_GAMES,
    Settings,
    match_from,
    new_match,
    require_playable,
    require_turn_based,
)
from gridclaim.play.opening import daily_game, game_to_resume
from gridclaim.play.storage import statistics
from gridclaim.play.storage.store import Store
from gridclaim.play.words import TITLES

_FLOOD_OPTIONS = {"colors", "start", "difficulty"}
_CLAIM_OPTIONS = {"level", "player", "points"}


@dataclass(frozen=True)
class PlayRequest:
    game: str | None
    size: str | None
    colors: int | None
    start: str | None
    difficulty: str | None
    daily: bool
    seed: int | None
    level: int | None
    player: list[str] | None
    points: bool
    resume: bool
    format: str | None

    @property
    def given(self) -> set[str]:
        return {name for name, value in vars(self).items() if value is not None and value is not False} - {
            "game"
        }

    def allow_only(self, allowed: set[str], subject: str) -> None:
        """An option that would do nothing is a mistake, and so is not passed over."""
        if stray := self.given - allowed:
            raise SetupError(f"--{min(stray)} does not apply to {subject}")


def play(request: PlayRequest, *, plain: bool) -> None:
    plain = (
        plain
        or not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
        or os.environ.get("TERM") == "dumb"
    )
    if request.game and request.game.lower() in TITLES:
        request = replace(request, game=request.game.lower())
    with contextlib.closing(Store()) as store, contextlib.closing(Worker()) as worker:
        if request.game == "cube":
            request.allow_only(set(), "the cube, whose settings are on its screen")
            if plain:
                raise SetupError("the cube is played in real time, so it needs a terminal and no --plain")
        wants_menu = request.game == "cube" or not (plain or request.game or request.given)
        first, settings = (None, None) if wants_menu else _first_game(request, store)
        if plain and first:
            from gridclaim.console.plain import PlainGame

            asyncio.run(PlainGame(*first, store, worker).run())
        else:
            from gridclaim.console.terminal_app import TerminalApp

            TerminalApp(store, worker, first or request.game, settings).run()


def _first_game(request: PlayRequest, store: Store) -> tuple[tuple[Match[Any], int], Settings | None]:
    game = request.game
    if request.resume:
        request.allow_only({"resume"}, "a game that is resumed")
        if game:
            require_turn_based(game)
        return game_to_resume(store, game), None
    if game is None or game in TURN_BASED_GAMES:
        game = game or ("dots" if request.given & _CLAIM_OPTIONS else Flood.game)
        if request.daily and game == Flood.game:
            request.allow_only({"daily"}, "the daily board, which is the same for everyone")
            return daily_game(store, statistics.today()), None
        request.allow_only(
            {"size", "seed"} | (_FLOOD_OPTIONS if game == Flood.game else _CLAIM_OPTIONS), TITLES[game]
        )
        settings = _settings(request, game)
        return (new_match(settings), 0), settings
    match = _opened(request, game)
    store.add(match)
    return store.load(match.id), None


def _opened(request: PlayRequest, argument: str) -> Match[Any]:
    if argument.isalpha() and not os.path.exists(argument):  # noqa: PTH110 (Path fails on a long name)
        raise SetupError(f"{quoted(argument)} is no game and no file; the games are {', '.join(TITLES)}")
    matches = open_argument(argument, request.format)
    if len(matches) != 1:
        raise SetupError(
            f"{argument} holds {len(matches)} games, and play takes one; the app's Open takes more"
        )
    match = matches[0]
    require_playable(match.start)
    settings, start = _settings(request, match.state.game), match.start
    if not isinstance(start, Flood):
        request.allow_only({"format", "level", "player"}, "a board that is opened")
        if not match.moves and not match.undone and request.player:
            return match_from(start, settings)
        if request.given & _CLAIM_OPTIONS:
            match.seats = complete_seats(settings.seats, start.players)
        return match
    if match.moves or (match.challenge and match.challenge.given_limit is None):
        request.allow_only({"format"}, "a game that is under way")
        return match
    request.allow_only({"format", "start", "difficulty"}, "a board that is opened")
    # Either option replaces a file's own limit, which was meant for the file's own start.
    if match.challenge and not request.given & {"start", "difficulty"}:
        return match
    if request.start:
        start = replace(start, start=start_cell(request.start, start.rows, start.cols))
    return match_from(start, settings)


def _settings(request: PlayRequest, game: str) -> Settings:
    seats = [_seat(text) for text in request.player or ()]
    if request.level is not None:
        seats = [*(seats or [Seat()]), Seat(level=request.level)]
    given: dict[str, Any] = {
        name: getattr(request, name) for name in request.given & {*_FLOOD_OPTIONS, "seed", "points"}
    }
    size = None if request.size is None else parse_size(request.size)
    return Settings(game, size, seats=(*seats, *[Seat()] * (2 - len(seats))), **given)


def _seat(text: str) -> Seat:
    who, colon, color = text.rpartition(":")
    if not colon or color.isdecimal():
        who, color = text, ""
    elif color.lower() not in PLAYER_COLORS:
        raise SetupError(f"a player's colour is one of {', '.join(PLAYER_COLORS)}, not {quoted(color)}")
    level = who.lower().removeprefix("level:")
    if level != who.lower() and level.isdecimal() and len(level) < 9:
        return Seat(color=color.lower(), level=int(level))
    return Seat(who, color.lower())
