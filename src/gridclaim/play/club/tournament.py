"""An event's entrants and rounds. Entrants are known by their place in the list, which never changes."""

import json
import time
from dataclasses import dataclass, field
from typing import Literal, Self

from gridclaim.play.match.clocks import TimeControl
from gridclaim.play.match.party import new_token
from gridclaim.play.match.record import new_id

System = Literal["round robin", "swiss", "race"]


@dataclass
class Entrant:
    """`mark` is that of the browser that joined, through which the player is found."""

    mark: str
    name: str
    has_left: bool = False
    is_barred: bool = False


@dataclass(frozen=True)
class Finish:
    """How a game ended. `winners` are entrants: both for a tie, and in a race the racer who got through.

    `seconds` count from the round's start.
    """

    winners: list[int]
    moves: int
    seconds: float


@dataclass
class Pairing:
    """Two entrants with the first mover first, or one racer. Its game is made from this, also after a crash."""

    entrants: list[int]
    game: str = field(default_factory=new_id)
    invitation: str = field(default_factory=new_token)
    finish: Finish | None = None


@dataclass
class Round:
    """Every game of it starts on the board that `seed` deals. `began` is in Unix seconds."""

    seed: int
    pairings: list[Pairing]
    byes: list[int]
    began: float = field(default_factory=time.time)


@dataclass
class Tournament:
    """It is stored as JSON, so a change needs a migration."""

    code: str
    title: str
    game: str
    system: System
    size: tuple[int, int]
    clock: TimeControl | None = None
    entrants: list[Entrant] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)
    is_finished: bool = False

    @property
    def present(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if not entrant.has_left]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for each in self.rounds for pairing in each.pairings]

    @property
    def unfinished(self) -> list[Pairing]:
        return [pairing for each in self.rounds[-1:] for pairing in each.pairings if pairing.finish is None]

    def to_json(self) -> str:
        return json.dumps(self, default=vars)

    @classmethod
    def from_json(cls, text: str) -> Self:
        data = json.loads(text)
        for each in data["rounds"]:
            each["pairings"] = [
                Pairing(**pairing | {"finish": pairing["finish"] and Finish(**pairing["finish"])})
                for pairing in each["pairings"]
            ]
        data["size"], data["clock"] = tuple(data["size"]), data["clock"] and TimeControl(**data["clock"])
        data["entrants"] = [Entrant(**each) for each in data["entrants"]]
        return cls(**data | {"rounds": [Round(**each) for each in data["rounds"]]})
