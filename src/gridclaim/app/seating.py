"""Who sits where in a game that is played over the network."""

import hashlib
from dataclasses import dataclass, field
from typing import Self

from gridclaim.app.access import new_token
from gridclaim.formats.syntax.fields import JsonObject


@dataclass
class Seating:
    """`owners` has an entry for each person's seat: the mark of whoever holds it, or None while it is open.

    `rematch` is the id of the game that follows this one.
    """

    owners: dict[int, str | None]
    invitation: str = field(default_factory=new_token)
    rematch: str | None = None

    @property
    def open_seats(self) -> list[int]:
        return [seat for seat, owner in self.owners.items() if owner is None]

    def seats_of(self, mark: str | None) -> set[int]:
        return {seat for seat, owner in self.owners.items() if mark is not None and owner == mark}

    def to_json(self) -> JsonObject:
        return {"owners": list(self.owners.items()), "invitation": self.invitation, "rematch": self.rematch}

    @classmethod
    def from_json(cls, data: JsonObject) -> Self:
        return cls(dict(data["owners"]), data["invitation"], data["rematch"])


def mark_of(visitor: str | None) -> str | None:
    """What stands for a visitor in the store, where the secret itself has no need to be."""
    return visitor and hashlib.sha256(visitor.encode()).hexdigest()[:32]
