"""The geometry of Dots and of Boxes: which sites exist, what they are called, and which regions they close."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import SupportsIndex

from gridclaim.core import coordinates
from gridclaim.core.errors import MalformedMoveError, as_whole, quoted

MAX_SIDE = 50

Dot = tuple[int, int]
"""A row and a column."""

Spot = tuple[int, int]
"""A row and a column in half squares, so that a dot, an edge and a square each have a place of their own."""

Site = str | SupportsIndex
"""A site's name or number."""

_MOVE = re.compile(rf"({coordinates.PATTERN})(?:[\s\-\u2013]*({coordinates.PATTERN}))?")


@dataclass(frozen=True, eq=False)
class Grid:
    """A site is one dot, or the two dots of an edge. A region is the four sites of a square, row by row."""

    rows: int
    cols: int
    sites: tuple[tuple[Dot, ...], ...]
    regions: tuple[tuple[int, int, int, int], ...]

    @cached_property
    def site_regions(self) -> tuple[tuple[int, ...], ...]:
        """For each site, the regions that it is part of."""
        touching: list[list[int]] = [[] for _ in self.sites]
        for region, sites in enumerate(self.regions):
            for site in sites:
                touching[site].append(region)
        return tuple(map(tuple, touching))

    @cached_property
    def region_masks(self) -> tuple[int, ...]:
        return tuple(sum(1 << site for site in sites) for sites in self.regions)

    @cached_property
    def site_spots(self) -> tuple[Spot, ...]:
        return tuple((dots[0][0] + dots[-1][0], dots[0][1] + dots[-1][1]) for dots in self.sites)

    @cached_property
    def region_spots(self) -> tuple[Spot, ...]:
        return tuple((2 * row + 1, 2 * col + 1) for row in range(self.rows) for col in range(self.cols))

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple("-".join(coordinates.point_name(*dot) for dot in dots) for dots in self.sites)

    @cached_property
    def _site_of(self) -> dict[tuple[Dot, ...], int]:
        return {dots: site for site, dots in enumerate(self.sites)}

    @cached_property
    def _site_named(self) -> dict[str, int]:
        return {name: site for site, name in enumerate(self.names)}

    def site(self, move: Site) -> int:
        """The site with this name or number."""
        # Records spell moves this way, and replaying them is most of an import.
        if isinstance(move, str) and (known := self._site_named.get(move)) is not None:
            return known
        if not isinstance(move, str) and (number := as_whole(move)) is not None:
            if not 0 <= number < len(self.sites):
                raise MalformedMoveError(
                    f"there is no site {number}; they run from 0 to {len(self.sites) - 1}"
                )
            return number
        match = _MOVE.fullmatch(str(move).strip().lower())
        names = [name for name in match.groups() if name] if match else []
        if len(names) != len(self.sites[0]):
            wanted = "a dot" if len(self.sites[0]) == 1 else "an edge"
            raise MalformedMoveError(f"{quoted(move)} is not {wanted}; name one like {self.names[0]}")
        site = self._site_of.get(tuple(sorted(map(self._dot, names))))
        if site is None:
            raise MalformedMoveError(f"{names[0]} and {names[1]} are not neighbours")
        return site

    def _dot(self, name: str) -> Dot:
        dot = coordinates.parse_point(name)
        if dot is None or not (0 <= dot[0] <= self.rows and dot[1] <= self.cols):
            last = coordinates.point_name(self.rows, self.cols)
            raise MalformedMoveError(f"{name} is off the board, which runs from a1 to {last}")
        return dot


@lru_cache(maxsize=32)
def dots_grid(rows: int, cols: int) -> Grid:
    sites = tuple(((r, c),) for r in range(rows + 1) for c in range(cols + 1))
    top_lefts = (r * (cols + 1) + c for r in range(rows) for c in range(cols))
    return Grid(rows, cols, sites, tuple((d, d + 1, d + cols + 1, d + cols + 2) for d in top_lefts))


@lru_cache(maxsize=32)
def boxes_grid(rows: int, cols: int) -> Grid:
    """Horizontal edges come first, then vertical ones, which is also OpenSpiel's numbering."""
    horizontal = [((r, c), (r, c + 1)) for r in range(rows + 1) for c in range(cols)]
    vertical = [((r, c), (r + 1, c)) for r in range(rows) for c in range(cols + 1)]
    tops_and_lefts = (
        (r * cols + c, len(horizontal) + r * (cols + 1) + c) for r in range(rows) for c in range(cols)
    )
    regions = tuple((top, top + cols, left, left + 1) for top, left in tops_and_lefts)
    return Grid(rows, cols, (*horizontal, *vertical), regions)
