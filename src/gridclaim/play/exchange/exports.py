"""A match as a file, in each form that can hold it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from gridclaim.core.errors import FormatError, quoted
from gridclaim.core.state import Board, State
from gridclaim.formats.codecs import format_board
from gridclaim.formats.codecs.codec import format_size
from gridclaim.play.games import KINDS, in_turns
from gridclaim.play.games.kind import FileForm, Kind
from gridclaim.play.match.match import Match

RECORD = "json"


class ExportedFile(NamedTuple):
    name: str
    media_type: str
    text: str


def export_forms(match: Match[State]) -> list[str]:
    """The names of the forms that can hold this match."""
    forms = _forms_of(KINDS[match.start.game]) if match.start.game in KINDS else {}
    return [RECORD, *(name for name, form in forms.items() if form.suits(in_turns(match).start))]


def export_match(match: Match[State], form: str, *, played_by: str | None = None) -> ExportedFile:
    """A record that says who it was `played_by` is only to look at, for anyone else who opens it."""
    if form not in export_forms(match):
        holds, others = _any_form(form).holds, ", ".join(export_forms(match))
        raise FormatError(f"{form} holds only {holds}; this game can be written as {others}")
    game = match.start.game
    name = f"{game}{f'-{format_size(in_turns(match).start)}' if game in KINDS else ''}-{match.id[:6]}"
    if form == RECORD:
        signature = {"played_by": played_by} if played_by and not match.played_by else {}
        return ExportedFile(
            f"{name}.json", "application/json", json.dumps(match.to_record() | signature) + "\n"
        )
    chosen = _forms_of(KINDS[game])[form]
    return ExportedFile(name + chosen.suffix, chosen.media_type, chosen.write(in_turns(match)) + "\n")


def board_to_play(match: Match[Board]) -> Match[Board]:
    """The game itself while it goes on, and its start once it has ended, since that has something to play."""
    if not match.ending:
        return match
    again = Match(match.start, match.seats, challenge=match.challenge)
    again.id = match.id
    return again


def check_export_form(form: str) -> None:
    if form != RECORD:
        _any_form(form)


def _forms_of(kind: Kind[Board]) -> Mapping[str, FileForm[Board]]:
    position = FileForm[Board](
        ".txt", "text/plain", "games on a board", lambda match: format_board(match.state)
    )
    return {"position": position, **kind.file_forms()}


def _any_form(name: str) -> FileForm[Board]:
    forms = {each: form for kind in KINDS.values() for each, form in _forms_of(kind).items()}
    if name not in forms:
        raise FormatError(f"a game can be written as {', '.join([RECORD, *forms])}, not as {quoted(name)}")
    return forms[name]
