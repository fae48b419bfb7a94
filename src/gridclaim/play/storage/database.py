"""Opening the SQLite file: where it lives, its schema, and what happens when it cannot be used."""

import contextlib
import os
import sqlite3
import time
from pathlib import Path

import platformdirs

from gridclaim.core.errors import GridclaimError

FILE_NAME = "games.sqlite3"
_APPLICATION_ID = int.from_bytes(b"grid")
_PATIENCE_SECONDS = 3

MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """CREATE TABLE games (
            id TEXT PRIMARY KEY, game TEXT NOT NULL, is_over INTEGER NOT NULL, revision INTEGER NOT NULL,
            updated REAL NOT NULL, summary TEXT NOT NULL, record TEXT NOT NULL
        )""",
        "CREATE TABLE rooms (id TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE, room TEXT NOT NULL)",
        "CREATE TABLE cube (id INTEGER PRIMARY KEY CHECK (id = 1), game TEXT NOT NULL)",
        "CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    ),
)
"""Entry n takes the schema from version n to n + 1. Released entries never change."""


class StoreError(GridclaimError):
    """The saved games could not be read or written."""


def data_folder() -> Path:
    return Path(os.environ.get("GRIDCLAIM_HOME") or platformdirs.user_data_dir("gridclaim", appauthor=False))


def open_database(path: Path) -> tuple[sqlite3.Connection, str | None]:
    """A connection, and a warning if it is only to memory. A file that cannot be used is never written."""
    try:
        return _open_file(path), None
    except StoreError as error:
        problem, memory = str(error), _connect(":memory:")
    except (OSError, sqlite3.OperationalError) as error:
        problem, memory = (
            f"{path} cannot be written ({getattr(error, 'strerror', None) or error})",
            _copy_of(path),
        )
    _migrate(memory)
    return memory, f"{problem}. Games will not be saved."


def _connect(target: Path | str) -> sqlite3.Connection:
    # One thread uses it at a time, but the server's is not always the one that opened it.
    connection = sqlite3.connect(
        target,
        timeout=_PATIENCE_SECONDS,
        isolation_level=None,
        check_same_thread=False,
        uri=isinstance(target, str),
    )
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


def _open_file(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    connection = _connect(path)
    try:
        _check(connection, path)
        _use_log(connection)
        _migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _use_log(connection: sqlite3.Connection) -> None:
    """With a write-ahead log, a commit survives the death of the process without waiting for the disk."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            # SQLite does not wait here by itself when two programs create the file at once.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    connection.execute("PRAGMA synchronous = NORMAL")


def _check(connection: sqlite3.Connection, path: Path) -> None:
    try:
        application, version, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        is_sound = connection.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError:
        is_sound = False
    if not is_sound:
        raise StoreError(f"{path} is damaged, and was left as it is; move it away to start afresh")
    if tables and application != _APPLICATION_ID:
        raise StoreError(f"{path} belongs to another program, and was left as it is")
    if version > len(MIGRATIONS):
        raise StoreError(
            f"{path} is from a newer gridclaim (schema {version}, not {len(MIGRATIONS)}), and was left as it is"
        )


def _migrate(connection: sqlite3.Connection) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        for statements in MIGRATIONS[version:]:
            for statement in statements:
                connection.execute(statement)
        # Written every time, which also shows at once whether the file can be written at all.
        connection.execute(f"PRAGMA user_version = {max(version, len(MIGRATIONS))}")
        connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")


def _copy_of(path: Path) -> sqlite3.Connection:
    """The games of a read-only file, in memory, so that they can still be seen and exported."""
    memory = _connect(":memory:")
    # The first way also reads the log, but only the second works where not even a lock file can be made.
    for way in ("mode=ro", "immutable=1"):
        with (
            contextlib.suppress(sqlite3.Error, StoreError),
            contextlib.closing(_connect(f"{path.absolute().as_uri()}?{way}")) as file,
        ):
            _check(file, path)
            file.backup(memory)
            break
    return memory
