"""The last resort for games that the store would not take: an archive, wherever one can be written."""

import os
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from gridclaim.play.match.archive import archive_lines
from gridclaim.play.storage.database import StoreError
from gridclaim.play.words import counted


class UnsavedGamesError(StoreError):
    """The program is ending with games that are not in the store. The message says what became of them."""

    exit_status = 1


def rescue(records: Sequence[str], folder: Path, fault: object) -> UnsavedGamesError:
    games = f"{counted(len(records), 'game')} could not be saved, because {fault}"
    places: list[Callable[[], Path | str]] = [lambda: folder, Path.home, tempfile.gettempdir]
    for place in places:
        with suppress(OSError, RuntimeError):
            path = _write(records, place())
            return UnsavedGamesError(f"{games}. To get them back, import {path} in History")
    return UnsavedGamesError(f"{games}. No rescue file could be written either, so their last moves are lost")


def _write(records: Sequence[str], folder: Path | str) -> Path:
    descriptor, name = tempfile.mkstemp(".json", time.strftime("gridclaim-rescue-%Y%m%d-"), folder)
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.writelines(archive_lines(records))
            file.flush()
            os.fsync(descriptor)
    except OSError:
        Path(name).unlink()
        raise
    return Path(name)
