"""Many records in one JSON file."""

from collections.abc import Iterable, Iterator
from typing import Any

from gridclaim.core.errors import FormatError, SetupError
from gridclaim.formats.reader import ARCHIVE_FORMAT, MAX_ARCHIVE, MAX_ARCHIVE_GAMES, TOO_MANY_GAMES
from gridclaim.formats.syntax.fields import JsonObject, list_of, required
from gridclaim.formats.syntax.text import MB
from gridclaim.play.match.match import Match
from gridclaim.play.match.record import VERSION, check_version


def export_archive(matches: Iterable[Match[Any]]) -> str:
    """A record a line, so that the file suits grep and diff."""
    lines = [match.to_json() for match in matches]
    if len(lines) > MAX_ARCHIVE_GAMES:
        raise SetupError(TOO_MANY_GAMES)
    records = ",\n".join(lines)
    text = f'{{"format": "{ARCHIVE_FORMAT}", "version": {VERSION}, "games": [\n{records}\n]}}\n'
    if len(text) > MAX_ARCHIVE:
        raise SetupError(f"these games would not fit an archive, which has {MAX_ARCHIVE // MB} MB at most")
    return text


def replay_records(data: JsonObject) -> Iterator[Match[Any] | FormatError]:
    """The match of a record, or each of an archive. A fault is yielded, and spoils no other game."""
    if data.get("format") != ARCHIVE_FORMAT:
        yield _replay(data, "")
        return
    try:
        check_version(data, ARCHIVE_FORMAT)
        if not required(data, "games", list):
            raise FormatError("this archive has no games in it")
        records = list_of(data, "games", dict)
        if len(records) > MAX_ARCHIVE_GAMES:
            raise FormatError(TOO_MANY_GAMES)
    except FormatError as error:
        yield error
        return
    for number, record in enumerate(records, 1):
        yield _replay(record, f"game {number}: ")


def _replay(record: JsonObject, place: str) -> Match[Any] | FormatError:
    try:
        return Match.from_record(record)
    except FormatError as error:
        return FormatError(place + error.cause)
