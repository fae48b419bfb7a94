"""A match as a file, in each form that can hold it."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from gridclaim.core.claim import Claim
from gridclaim.core.errors import FormatError, quoted
from gridclaim.core.flood import Flood
from gridclaim.formats.claim import contest, dbl
from gridclaim.formats.flood import tatham
from gridclaim.formats.game import Event
from gridclaim.formats.position import format_position
from gridclaim.play.match.match import Match


class ExportedFile(NamedTuple):
    name: str
    media_type: str
    text: str


class _Form(NamedTuple):
    suffix: str
    media_type: str
    holds: str
    suits: Callable[[Any], bool]
    write: Callable[[Match[Any]], str]


def export_forms(match: Match[Any]) -> list[str]:
    """The names of the forms that can hold this match."""
    return [name for name, form in _FORMS.items() if form.suits(match.start)]


def export_match(match: Match[Any], form: str) -> ExportedFile:
    check_export_form(form)
    chosen, start = _FORMS[form], match.start
    if not chosen.suits(start):
        raise FormatError(
            f"{form} holds only {chosen.holds}; this game can be written as {', '.join(export_forms(match))}"
        )
    size = f"-{start.rows}x{start.cols}" if _is_board(start) else ""
    name = f"{start.game}{size}-{match.id[:6]}{chosen.suffix}"
    return ExportedFile(name, chosen.media_type, chosen.write(match) + "\n")


def check_export_form(form: str) -> None:
    if form not in _FORMS:
        raise FormatError(f"a game can be written as {', '.join(_FORMS)}, not as {quoted(form)}")


def _is_board(start: object) -> bool:
    return isinstance(start, Flood | Claim)


def _game_id(match: Match[Flood]) -> str:
    limit = (match.challenge.limit or match.challenge.given_limit) if match.challenge else None
    return tatham.format_game_id(match.start, _greedy_length(match.start) if limit is None else limit)


def _greedy_length(board: Flood) -> int:
    """A limit that can be met, found without waiting for the solver to load."""
    length = 0
    while not board.is_over:
        gains = {move: len(board.gain(move)) for move in board.legal_moves()}
        board, length = board.play(max(gains, key=gains.__getitem__)), length + 1
    return length


def _contest(match: Match[Claim]) -> str:
    day = (match.last_played or datetime.now(UTC)).astimezone().date()
    event = match.event or Event("gridclaim", day.isoformat())
    return contest.format_contest(match.states, [seat.name for seat in match.seats], event)


def _picture(match: Match[Any]) -> str:
    # At the top, these would slow the start of every `solve`.
    from gridclaim.formats import svg
    from gridclaim.formats.flood.palette import swatches

    if isinstance(match.state, Flood):
        paints = [svg.Paint(each.symbol, each.fill, each.ink) for each in swatches(match.state.colors)]
        return svg.flood_svg(match.state, paints)
    return svg.claim_svg(
        match.state, [seat.name for seat in match.seats], [seat.color for seat in match.seats]
    )


_BOARDS = "Flood-It, Dots and Boxes"
_FORMS = {
    "json": _Form(".json", "application/json", "any game", lambda _: True, Match.to_json),
    "position": _Form(".txt", "text/plain", _BOARDS, _is_board, lambda match: format_position(match.state)),
    "tatham": _Form(
        "-tatham.txt",
        "text/plain",
        "Flood-It from the top left, with two or more cells and up to 10 colours",
        lambda start: isinstance(start, Flood) and tatham.suits_game_id(start),
        _game_id,
    ),
    "contest": _Form(
        "-contest.txt",
        "application/json",
        "5x5 Boxes for two from an empty board, without points",
        lambda start: isinstance(start, Claim) and contest.suits_contest(start),
        _contest,
    ),
    "ksquares": _Form(
        ".dbl",
        "text/plain",
        "Boxes for two, without points",
        lambda start: isinstance(start, Claim) and dbl.suits_ksquares(start),
        lambda match: dbl.format_ksquares(match.start, match.moves),
    ),
    "svg": _Form(".svg", "image/svg+xml", _BOARDS, _is_board, _picture),
}
