"""Links that hold a board itself, so that they open the same in every release."""

from typing import Any

from gridclaim.formats.position import format_position
from gridclaim.play.match import Match

DEFAULT_PORT = 7420
LOOPBACK = "127.0.0.1"
DEFAULT_ADDRESS = f"http://{LOOPBACK}:{DEFAULT_PORT}"


def board_query(match: Match[Any]) -> dict[str, str]:
    """Flood-It from its start, with its limit; Dots and Boxes as they stand, unless they are over."""
    if match.challenge:
        slack = match.challenge.slack
        return {
            "position": format_position(match.start),
            "difficulty": "free" if slack is None else str(slack),
        }
    return {"position": format_position(match.start if match.state.is_over else match.state)}
