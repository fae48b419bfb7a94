"""Saved games. The browser and the terminal share one store, and may use it at the same time."""

import contextlib
import json
import secrets
import sqlite3
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from gridclaim.core.errors import FormatError, quoted
from gridclaim.formats.syntax.fields import JsonObject, parse_object
from gridclaim.play.checkpoints import background_checkpoints
from gridclaim.play.match.challenge import Challenge, Help
from gridclaim.play.match.match import Match
from gridclaim.play.match.record import new_id
from gridclaim.play.storage.database import FILE_NAME, StoreError, data_folder, open_database
from gridclaim.play.summary import Summary, summarise


class UnknownGameError(StoreError):
    """No saved game has this id."""


@dataclass(frozen=True)
class Listed:
    id: str
    updated: float
    summary: Summary


class Store:
    """A game's *revision* counts the changes to its moves. `warning` says why nothing will be kept, if so."""

    def __init__(self) -> None:
        self.path = data_folder() / FILE_NAME
        self._database, self.warning = open_database(self.path)

    def close(self) -> None:
        self._database.close()

    def under_load(self) -> contextlib.AbstractContextManager[None]:
        """Within this, saving does not stall for the disk. A file that was refused is still never opened."""
        return contextlib.nullcontext() if self.warning else background_checkpoints(self._database, self.path)

    def save(
        self, match: Match[Any], revision: int = 0, *, over: int | None = None, forgive_help: bool = False
    ) -> bool:
        """Write a game, unless its saved revision is no longer `over`: another program has then changed it.

        The help that the saved game notes is kept, unless it is forgiven.
        """
        if match.challenge and over is not None and not forgive_help:
            self._learn_of_help(match.id, match.challenge)
        # A game from a file keeps its date, and so does a finished one that is only looked at again.
        summary, is_same = summarise(match), over in (None, revision)
        if not (match.last_played and (over is None or (is_same and summary.result))):
            match.last_played = datetime.now(UTC)
        row = match.id, match.state.game, summary.result is not None, revision, match.last_played.timestamp()
        return bool(
            self._run(
                """INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
                is_over = excluded.is_over, revision = excluded.revision,
                summary = excluded.summary, record = excluded.record,
                updated = excluded.updated
                WHERE revision = ? RETURNING 1""",
                *row,
                json.dumps(vars(summary)),
                match.to_json(),
                over,
            )
        )

    def add(self, match: Match[Any]) -> None:
        """Keep a game from a file. If a different one has its id, it gets a new id, and both are kept."""
        if not self.save(match) and not self._holds(match):
            match.id = new_id()
            self.save(match)

    def load(self, match_id: str) -> tuple[Match[Any], int]:
        """A game and its revision."""
        for record, revision in self._run("SELECT record, revision FROM games WHERE id = ?", match_id):
            try:
                return Match.from_json(record), revision
            except FormatError as error:
                raise StoreError(f"game {match_id} in {self.path} cannot be opened: {error.cause}") from None
        raise UnknownGameError(f"there is no saved game {quoted(match_id)}")

    def all_games(self) -> Iterator[Match[Any]]:
        return (self.load(listed.id)[0] for listed in self.listing())

    def delete(self, match_id: str) -> None:
        self._run("DELETE FROM games WHERE id = ?", match_id)

    def delete_copy(self, match_id: str) -> None:
        """Forget the copy of a result, now that the game itself has it again."""
        with contextlib.suppress(StoreError):
            self._run("DELETE FROM games WHERE id = ? AND revision = 0", match_id)

    def delete_if_untouched(self, match_id: str) -> None:
        """Forget a board that was only looked at before asking for another."""
        query = """DELETE FROM games WHERE id = ? AND revision = 0 AND json_extract(summary, '$.moves') = 0
            AND id NOT IN (SELECT id FROM rooms)"""
        with contextlib.suppress(StoreError):
            self._run(query, match_id)

    def daily(self, day: date) -> str | None:
        """The game on a day's board, if it has been started: the latest win, or else the latest try."""
        query = """SELECT id FROM games WHERE json_extract(summary, '$.daily') = ?
            ORDER BY json_extract(summary, '$.won') DESC, updated DESC LIMIT 1"""
        return next((match_id for (match_id,) in self._run(query, day.isoformat())), None)

    def latest_unfinished(self, game: str | None = None) -> str | None:
        """Among all games, a board that was only looked at gives way to one that was played."""
        query = """SELECT id FROM games WHERE NOT is_over AND game = coalesce(?, game)
            AND id NOT IN (SELECT id FROM rooms)
            ORDER BY ? IS NULL AND json_extract(summary, '$.moves') = 0, updated DESC LIMIT 1"""
        return next((match_id for (match_id,) in self._run(query, game, game)), None)

    def listing(self, skip: int = 0, count: int = -1) -> Iterator[Listed]:
        """Games, the latest first."""
        query = "SELECT id, updated, summary FROM games ORDER BY updated DESC LIMIT ? OFFSET ?"
        for match_id, updated, summary in self._run(query, count, skip):
            yield Listed(match_id, updated, Summary(**json.loads(summary)))

    def save_room(self, match_id: str, room: JsonObject) -> None:
        self._run("INSERT OR REPLACE INTO rooms VALUES (?, ?)", match_id, json.dumps(room))

    def load_room(self, match_id: str) -> JsonObject | None:
        return next(
            (json.loads(room) for (room,) in self._run("SELECT room FROM rooms WHERE id = ?", match_id)), None
        )

    def unfinished_rooms(self) -> Iterator[tuple[str, JsonObject, Summary]]:
        """The latest first."""
        query = "SELECT id, room, summary FROM games JOIN rooms USING (id) WHERE NOT is_over ORDER BY updated DESC"
        return (
            (match_id, json.loads(room), Summary(**json.loads(summary)))
            for match_id, room, summary in self._run(query)
        )

    def save_cube(self, game: JsonObject | None) -> None:
        """The cube's game in progress, or None when there is none."""
        self._run("INSERT OR REPLACE INTO cube VALUES (1, ?)", json.dumps(game or {}))

    def load_cube(self) -> JsonObject | None:
        return next((parse_object(game) or None for (game,) in self._run("SELECT game FROM cube")), None)

    def secret(self, name: str) -> str:
        """A random token that outlives the program, so that links and cookies do too."""
        token = secrets.token_urlsafe(16)
        try:
            self._run("INSERT OR IGNORE INTO secrets VALUES (?, ?)", name, token)
            return str(self._run("SELECT value FROM secrets WHERE name = ?", name)[0][0])
        except StoreError:
            return token

    def _learn_of_help(self, match_id: str, challenge: Challenge) -> None:
        """Help changes no move, and so no revision; without this, one program would erase another's."""
        query = (
            "SELECT json_extract(record, '$.challenge.helps', '$.challenge.reviewed') FROM games WHERE id = ?"
        )
        for (found,) in self._run(query, match_id):
            helps, reviewed = json.loads(found)
            challenge.helps.update(map(Help, helps or ()))
            challenge.reviewed |= bool(reviewed)

    def _holds(self, match: Match[Any]) -> bool:
        """Whether the saved game with this id is this one, or this one played further."""
        try:
            saved, _ = self.load(match.id)
        except StoreError:
            return False
        line, saved_line = match.moves + match.undone, saved.moves + saved.undone
        return (saved.start, saved.seats, saved_line[: len(line)]) == (match.start, match.seats, line)

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except (sqlite3.Error, UnicodeError) as error:
            raise StoreError(f"{self.path} cannot be used ({error})") from None
