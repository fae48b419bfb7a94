"""Links that hold a board itself, so that they open the same in every release."""

from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, urlencode

from gridclaim.core.claim import Claim
from gridclaim.core.errors import FormatError, quoted
from gridclaim.core.flood import Flood
from gridclaim.formats.position import format_position, parse_position
from gridclaim.play.match.challenge import Challenge
from gridclaim.play.match.match import Match
from gridclaim.play.new_game import DEFAULT_DIFFICULTY, Settings, match_from, require_playable

DEFAULT_PORT = 7420
LOOPBACK = "127.0.0.1"
DEFAULT_ADDRESS = f"http://{LOOPBACK}:{DEFAULT_PORT}"


def board_query(match: Match[Any]) -> str:
    """Flood-It from its start, with its limit; Dots and Boxes with their moves, unless they are over."""
    start, fields = match.start, {"position": format_position(match.start)}
    if match.challenge and match.challenge.given_limit:
        fields["limit"] = str(match.challenge.given_limit)
    elif match.challenge:
        fields["difficulty"] = "free" if match.challenge.slack is None else str(match.challenge.slack)
    elif isinstance(start, Claim):
        moves = () if match.state.is_over else match.moves
        extras = {"players": start.players if start.players != 2 else "", "turn": start.turn or ""}
        fields |= {name: str(value) for name, value in extras.items() if value}
        if moves:
            fields["moves"] = ".".join(str(start.grid.site(move)) for move in moves)
    return urlencode(fields, safe=":")


def match_from_query(query: str) -> Match[Any]:
    fields = dict(parse_qsl(query))
    if "position" not in fields:
        raise FormatError("this link holds no board")
    start = parse_position(fields["position"])
    if isinstance(start, Flood) and "limit" in fields:
        require_playable(start)
        return Match(start, challenge=Challenge(given_limit=_number(fields["limit"])))
    if isinstance(start, Flood):
        return match_from(
            start, Settings(start.game, difficulty=fields.get("difficulty", DEFAULT_DIFFICULTY))
        )
    players, turn = _number(fields.get("players", "2")), _number(fields.get("turn", "0"))
    match = Match(replace(start, players=players, turn=turn, selected=(), captured=()))
    require_playable(match.start)
    for site in filter(None, fields.get("moves", "").split(".")):
        match.play(match.state.spell(_number(site)))
    match.clock.reset()
    return match


def _number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 9):
        raise FormatError(f"this link has {quoted(text)} where a number should be")
    return int(text)
