"""Dots and Boxes are one game: whoever takes the last site of a region captures it and moves again."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property
from typing import ClassVar, Self

from gridclaim.core.errors import IllegalMoveError, SetupError, require_whole
from gridclaim.core.grid import MAX_SIDE, Grid, boxes_grid, dots_grid
from gridclaim.core.rng import Rng
from gridclaim.core.state import Outcome

MAX_PLAYERS = 4
MAX_POINTS = 9


@dataclass(frozen=True)
class Claim(ABC):
    """A position of Dots or Boxes, with `rows` by `cols` squares.

    `taken` has a bit for each site that is gone. `selected` and `captured` hold, for each player, the
    bits of their sites and regions. A position that was set up has taken sites that are nobody's.
    """

    game: ClassVar[str]

    rows: int
    cols: int
    _: KW_ONLY
    players: int = 2
    points: tuple[int, ...] | None = None
    turn: int = 0
    taken: int = 0
    selected: tuple[int, ...] = ()
    captured: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        require_whole("rows", self.rows, 1, MAX_SIDE)
        require_whole("columns", self.cols, 1, MAX_SIDE)
        require_whole("the number of players", self.players, 2, MAX_PLAYERS)
        require_whole("the player to move", self.turn, 0, self.players - 1)
        if self.taken >> len(self.grid.sites):
            raise SetupError(f"this board has only {len(self.grid.sites)} sites to take")
        for name in ("selected", "captured"):
            object.__setattr__(self, name, tuple(getattr(self, name)) or (0,) * self.players)
            if len(getattr(self, name)) != self.players:
                raise SetupError(f"{name} needs one entry for each of the {self.players} players")
        if self.points is not None:
            object.__setattr__(self, "points", tuple(self.points))
            if len(self.points) != self.rows * self.cols:
                raise SetupError(
                    f"{self.rows * self.cols} squares need as many points, not {len(self.points)}"
                )
            for worth in set(self.points):
                require_whole("a square's points", worth, 1, MAX_POINTS)

    @property
    @abstractmethod
    def grid(self) -> Grid: ...

    def with_random_points(self, *, seed: int) -> Self:
        """This position with every square worth 1 to 9."""
        rng = Rng(seed)
        return replace(self, points=tuple(1 + rng.below(MAX_POINTS) for _ in self.grid.regions))

    @property
    def is_over(self) -> bool:
        return self.taken.bit_count() == len(self.grid.sites)

    @property
    def outcome(self) -> Outcome | None:
        return Outcome.of_scores(self.scores, "nothing is left to take") if self.is_over else None

    @cached_property
    def scores(self) -> tuple[int, ...]:
        return tuple(sum(map(self.worth, set_bits(regions))) for regions in self.captured)

    def worth(self, region: int) -> int:
        return self.points[region] if self.points else 1

    def is_taken(self, site: int) -> bool:
        return bool(self.taken >> site & 1)

    def site_owner(self, site: int) -> int | None:
        return _owner(self.selected, site)

    def region_owner(self, region: int) -> int | None:
        return _owner(self.captured, region)

    def free_sites(self) -> list[int]:
        return list(set_bits(self.taken ^ (1 << len(self.grid.sites)) - 1))

    def legal_moves(self) -> list[str]:
        return [self.grid.names[site] for site in self.free_sites()]

    def spell(self, move: str | int) -> str:
        return self.grid.names[self.grid.site(move)]

    def closed_by(self, site: int) -> list[int]:
        """The regions whose last free site this is."""
        masks = self.grid.region_masks
        return [region for region in self.grid.site_regions[site] if masks[region] & ~self.taken == 1 << site]

    def play(self, move: str | int) -> Self:
        """The position after the mover takes a site, given by name (`b3`, `b3-c3`) or by number."""
        site = self.grid.site(move)
        if self.is_over:
            raise IllegalMoveError("the game is over")
        if self.is_taken(site):
            raise IllegalMoveError(f"{self.grid.names[site]} is already taken")
        closed = sum(1 << region for region in self.closed_by(site))
        return replace(
            self,
            turn=self.turn if closed else (self.turn + 1) % self.players,
            taken=self.taken | 1 << site,
            selected=_given(self.selected, self.turn, 1 << site),
            captured=_given(self.captured, self.turn, closed),
        )


class Dots(Claim):
    """Players select dots; the fourth corner of a square captures it."""

    game = "dots"

    @property
    def grid(self) -> Grid:
        return dots_grid(self.rows, self.cols)

    def lines(self) -> list[tuple[int, int]]:
        """Each pair of neighbouring dots that are both selected, by whomever."""
        width = self.cols + 1
        across = [(dot, dot + 1) for dot in set_bits(self.taken & self.taken >> 1) if dot % width < self.cols]
        return across + [(dot, dot + width) for dot in set_bits(self.taken & self.taken >> width)]


class Boxes(Claim):
    """Players draw edges; the fourth side of a square captures it."""

    game = "boxes"

    @property
    def grid(self) -> Grid:
        return boxes_grid(self.rows, self.cols)


CLAIM_GAMES: dict[str, type[Dots] | type[Boxes]] = {"dots": Dots, "boxes": Boxes}


def set_bits(mask: int) -> Iterator[int]:
    return (index for index, digit in enumerate(reversed(f"{mask:b}")) if digit == "1")


def _owner(masks: tuple[int, ...], index: int) -> int | None:
    return next((player for player, mask in enumerate(masks) if mask >> index & 1), None)


def _given(masks: tuple[int, ...], player: int, bits: int) -> tuple[int, ...]:
    return (*masks[:player], masks[player] | bits, *masks[player + 1 :])
