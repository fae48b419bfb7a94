"""Opening the SQLite file: where it lives, and what happens when it cannot be used."""

import contextlib
import os
import sqlite3
import time
from pathlib import Path

import platformdirs

from gridclaim.core.errors import GridclaimError
from gridclaim.play.storage.migrations import MIGRATIONS

FILE_NAME = "games.sqlite3"
_APPLICATION_ID = int.from_bytes(b"grid")


class StoreError(GridclaimError):
    """The saved games could not be read or written."""


class ForeignFileError(StoreError):
    """A file that must never be written, so that trying again is of no use."""


def data_folder() -> Path:
    return Path(os.environ.get("GRIDCLAIM_HOME") or platformdirs.user_data_dir("gridclaim", appauthor=False))


def backup_path(path: Path, version: int) -> Path:
    return path.with_name(f"{path.name}.schema-{version}")


def open_file(path: Path, patience: float) -> sqlite3.Connection:
    """The file, at the newest schema. `patience` is how long to wait for another program's lock."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    connection = _connect(path, patience)
    try:
        version = _check(connection, path)
        _use_log(connection, patience)
        if version < len(MIGRATIONS):
            _migrate(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def open_stand_in(path: Path) -> sqlite3.Connection:
    """A database in memory, with whatever can be read of the file, so that its games can still be seen."""
    memory = _connect(":memory:")
    # The first way also reads the log, but only the second works where not even a lock file can be made.
    for way in ("mode=ro", "immutable=1"):
        with contextlib.suppress(sqlite3.Error, StoreError), contextlib.closing(_reader(path, way)) as file:
            _check(file, path)
            file.backup(memory)
            _migrate(memory, None)
            return memory
    memory.close()
    _migrate(memory := _connect(":memory:"), None)
    return memory


def back_up(path: Path, target: Path) -> None:
    """A copy of the store as it is at one moment, whoever is writing to it."""
    if not path.is_file():
        raise StoreError(f"there is no store at {path}; GRIDCLAIM_HOME names its folder")
    if target.exists() and target.samefile(path):
        raise StoreError(f"{target} is the store itself; name another file")
    try:
        _copy(path, target)
    except (OSError, sqlite3.Error) as error:
        raise StoreError(
            f"{path} cannot be copied to {target} ({getattr(error, 'strerror', None) or error})"
        ) from None


def prove_writable(connection: sqlite3.Connection) -> None:
    """A write that changes nothing in a file of ours."""
    connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")


def _connect(target: Path | str, patience: float = 0) -> sqlite3.Connection:
    connection = sqlite3.connect(target, timeout=patience, isolation_level=None, uri=isinstance(target, str))
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA temp_store = MEMORY")  # Unsaved games wait there, also when the disk is full.
    return connection


def _reader(path: Path, way: str = "mode=ro") -> sqlite3.Connection:
    return _connect(f"{path.absolute().as_uri()}?{way}")


def _use_log(connection: sqlite3.Connection, patience: float) -> None:
    """With a write-ahead log, a commit survives the death of the process without waiting for the disk."""
    deadline = time.monotonic() + patience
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


def _check(connection: sqlite3.Connection, path: Path) -> int:
    """The schema's version, if the file is one that we may write."""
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
        raise ForeignFileError(f"{path} is damaged, and was left as it is; move it away to start afresh")
    if tables and application != _APPLICATION_ID:
        raise ForeignFileError(f"{path} belongs to another program, and was left as it is")
    if version > len(MIGRATIONS):
        raise ForeignFileError(
            f"{path} is from a newer gridclaim (schema {version}, not {len(MIGRATIONS)}), and was left as it is"
        )
    return int(version)


def _migrate(connection: sqlite3.Connection, path: Path | None) -> None:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        # Read under the lock, since another program may just have migrated it.
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if path and 0 < version < len(MIGRATIONS):
            _copy(path, backup_path(path, version))
        for migration in MIGRATIONS[version:]:
            try:
                migration(connection)
            except (KeyError, TypeError, ValueError) as error:
                raise ForeignFileError(
                    f"{path} has a damaged game ({error!r}), and was left as it is"
                ) from None
        connection.execute(f"PRAGMA user_version = {max(version, len(MIGRATIONS))}")
        prove_writable(connection)


def _copy(path: Path, target: Path) -> None:
    """The copy gets its name only once it is whole."""
    partial = target.with_name(f"{target.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)  # It holds everyone's games, and the host's secret.
        with contextlib.closing(_reader(path)) as file, contextlib.closing(_connect(partial)) as copy:
            file.backup(copy)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
