"""Moving SQLite's log into the file on a thread of its own. It waits for the disk, which a move must not."""

import contextlib
import sqlite3
import threading
from collections.abc import Iterator
from pathlib import Path

_EVERY_SECONDS = 1.0
# Under constant writing, only the writer's own checkpoint can catch up and start the log afresh. This
# makes that rare, and leaves it little to do.
_WRITERS_LOG_PAGES = 50_000


@contextlib.contextmanager
def background_checkpoints(writer: sqlite3.Connection, path: Path) -> Iterator[None]:
    done = threading.Event()

    def keep_up() -> None:
        # A disk that fails is reported by the writer.
        with contextlib.suppress(sqlite3.Error), contextlib.closing(sqlite3.connect(path)) as connection:
            while not done.wait(_EVERY_SECONDS):
                with contextlib.suppress(sqlite3.Error):
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)")

    writer.execute(f"PRAGMA wal_autocheckpoint = {_WRITERS_LOG_PAGES}")
    thread = threading.Thread(target=keep_up, daemon=True)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()
