"""Who plays: a name, a colour, and for the computer a level."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace

from gridclaim.core.arguments import require_list
from gridclaim.core.errors import SetupError, quoted, require_whole
from gridclaim.core.frozen import set_fields
from gridclaim.engines.players import MAX_LEVEL, MAX_PLAIN_LEVEL

MAX_NAME_LENGTH = 24

# A fixed list, rather than any colour, is what keeps two players from looking alike.
PLAYER_COLORS = ("blue", "orange", "green", "pink", "yellow", "slate")

# Controls, surrogates and line breaks could rewrite a terminal; the direction marks, the text around a name.
_UNSAFE_CATEGORIES = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_MARKS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


@dataclass(frozen=True)
class Seat:
    """A player. With a `level` it is the computer. A match fills in a name or colour that is left empty."""

    name: str = ""
    color: str = ""
    level: int | None = None

    def __post_init__(self) -> None:
        for what, text in (("name", self.name), ("colour", self.color)):
            if not isinstance(text, str):
                raise SetupError(f"a player's {what} must be text, not {quoted(text)}")
        if any(
            unicodedata.category(char) in _UNSAFE_CATEGORIES or char in _DIRECTION_MARKS for char in self.name
        ):
            raise SetupError(f"the name {quoted(self.name)} has a control character")
        set_fields(self, name=" ".join(self.name.split()))
        if len(self.name) > MAX_NAME_LENGTH:
            raise SetupError(
                f"a name may have {MAX_NAME_LENGTH} characters, and {quoted(self.name)} has more"
            )
        if self.color and self.color not in PLAYER_COLORS:
            raise SetupError(
                f"a player's colour is one of {', '.join(PLAYER_COLORS)}, not {quoted(self.color)}"
            )
        if self.level is not None:
            set_fields(self, level=require_whole("the level", self.level, 1, MAX_LEVEL))


def complete_seats(given: Sequence[Seat | str], players: int) -> tuple[Seat, ...]:
    """One seat for each player, each with a name and a colour of its own. Text is a person's name."""
    seats = [seat if isinstance(seat, Seat) else Seat(seat) for seat in require_list("the seats", given)]
    if len(seats) > players:
        raise SetupError(f"there are {len(seats)} seats for a game of {players}")
    seats = [*seats, *[Seat()] * (players - len(seats))]
    _require_distinct("colour", [seat.color for seat in seats])
    _require_distinct("name", [seat.name for seat in seats])
    if players == 1 and seats[0].level:
        raise SetupError("the computer cannot take the only seat")
    if players > 2 and any((seat.level or 0) > MAX_PLAIN_LEVEL for seat in seats):
        raise SetupError(f"with more than two players the computer plays levels 1 to {MAX_PLAIN_LEVEL}")
    for index, seat in enumerate(seats):
        color = seat.color or next(
            each for each in PLAYER_COLORS if all(each != other.color for other in seats)
        )
        is_the_computer = seat.level and sum(each.level is not None for each in seats) == 1
        names = ["Computer" if is_the_computer else color.title(), *(f"Player {letter}" for letter in "ABCD")]
        name = seat.name or next(
            each for each in names if all(_folded(each) != _folded(other.name) for other in seats)
        )
        seats[index] = replace(seat, name=name, color=color)
    return tuple(seats)


def _folded(text: str) -> str:
    visible = "".join(char for char in text if unicodedata.category(char) != "Cf")
    return unicodedata.normalize("NFKC", visible).casefold()


def _require_distinct(what: str, values: Sequence[str]) -> None:
    seen = set()
    for value in filter(None, values):
        if _folded(value) in seen:
            raise SetupError(f"two players cannot both have the {what} {quoted(value)}")
        seen.add(_folded(value))
