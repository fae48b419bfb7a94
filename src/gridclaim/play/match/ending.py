"""How a match ended: on the board, or off it."""

from dataclasses import dataclass
from enum import StrEnum


class Reason(StrEnum):
    PLAYED_OUT = "played out"
    OUT_OF_MOVES = "out of moves"
    RESIGNED = "resigned"
    OUT_OF_TIME = "out of time"
    AGREED = "agreed"
    ABANDONED = "abandoned"


OFF_THE_BOARD = (Reason.RESIGNED, Reason.OUT_OF_TIME, Reason.AGREED, Reason.ABANDONED)
"""The moves do not show these, so a record has to."""


@dataclass(frozen=True)
class Ending:
    """`leaders` holds the winner, or everyone who tied. It is empty for a puzzle that was lost."""

    reason: Reason
    leaders: tuple[int, ...]
