"""One-line positions, such as `boxes:5x5`, `dots:1x2:110100:39` and `flood:2x3:121323`."""

from typing import cast

from gridclaim.core.claim import Claim
from gridclaim.core.flood import Flood
from gridclaim.formats.codecs import format_board, is_position, parse_board
from gridclaim.formats.codecs.codec import parse_size

__all__ = ["Position", "format_position", "is_position", "parse_position", "parse_size"]

Position = Flood | Claim
"""The boards that the library exports, so that its callers need no cast."""


def parse_position(text: str) -> Position:
    """Read `dots:RxC[:BITS[:POINTS]]`, the same with `boxes`, or `flood:RxC:CELLS[:START]`."""
    return cast(Position, parse_board(text))


def format_position(position: Position) -> str:
    """The board as one line. It leaves out who took what, and whose turn it is."""
    return format_board(position)
