"""Who sits where in a game that is played over the network."""

import secrets
import time
from dataclasses import dataclass, field

ANYONE = 0
"""In place of a player, for an offer that all may take."""


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass
class Party:
    """`holders` has an entry for each person's seat: the mark of whoever holds it, or None while it is open.

    `next_game` is the id of the game that follows this one. A game with open seats is listed in the lobby of the
    player whom it is `offered_to`. `moved` is when the moves or the seats last changed, in Unix seconds.
    """

    holders: dict[int, str | None]
    invitation: str = field(default_factory=new_token)
    next_game: str | None = None
    offered_to: int | None = None
    moved: float = field(default_factory=time.time)

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, holder in self.holders.items() if holder is None]

    def seats_of(self, mark: str | None) -> set[int]:
        return {seat for seat, holder in self.holders.items() if mark is not None and holder == mark}
