"""Flood-It: recolour the captured zone until the board is one colour."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import ClassVar, Self

from gridclaim.core.coordinates import parse_point, point_name
from gridclaim.core.errors import IllegalMoveError, MalformedMoveError, SetupError, quoted, require_whole
from gridclaim.core.rng import Rng
from gridclaim.core.state import Outcome

MAX_SIDE = 64
LABELS = "123456789abcdefghijklmnopqrstuvwxyz"
MAX_COLORS = len(LABELS)
MAX_LABEL_LENGTH = 24
STARTS = ("top-left", "top-right", "bottom-left", "bottom-right", "center")

# A set of cells is one large integer with a byte for each cell, 1 for members. Shifts then move a
# whole set by a column or a row, and `set * colour` paints it.
CellSet = int


@dataclass(frozen=True)
class Flood:
    """A Flood-It position. `cells` holds, row by row, indexes into `colors`; `start` is a cell's index."""

    game: ClassVar[str] = "flood"
    players: ClassVar[int] = 1
    turn: ClassVar[int] = 0

    rows: int
    cols: int
    cells: bytes
    colors: tuple[str, ...]
    start: int = 0

    def __post_init__(self) -> None:
        area = _checked_area(self.rows, self.cols)
        require_whole("the starting cell", self.start, 0, area - 1)
        _check_colors(self.colors)
        if len(self.cells) != area:
            raise SetupError(f"a {self.rows}x{self.cols} board has {area} cells, not {len(self.cells)}")
        if self.cells.translate(None, bytes(range(len(self.colors)))):
            raise SetupError(f"a cell has a colour beyond the board's {len(self.colors)}")

    @classmethod
    def random(
        cls, rows: int = 14, cols: int = 14, colors: int = 6, *, seed: int, start: str = STARTS[0]
    ) -> Self:
        """A random board that is not yet solved. A seed gives the same board in every release."""
        area = _checked_area(rows, cols)
        require_whole("the number of colours", colors, 2, MAX_COLORS)
        if area < 2:
            raise SetupError("a board needs at least two cells")
        rng = Rng(seed)
        cells = b""
        while len(set(cells)) < 2:
            cells = bytes(rng.below(colors) for _ in range(area))
        return cls(rows, cols, cells, tuple(LABELS[:colors]), start_cell(start, rows, cols))

    @classmethod
    def from_rows(cls, rows: Iterable[Sequence[str]], *, start: str = STARTS[0]) -> Self:
        """A board from its rows: strings of one-character colours, or lists of colour names."""
        grid = list(rows)
        width = len(grid[0]) if grid else 0
        _checked_area(len(grid), width)
        for number, row in enumerate(grid, 1):
            if len(row) != width:
                raise SetupError(f"row {number} has {len(row)} cells, but row 1 has {width}")
        labels = [label for row in grid for label in row]
        # Shorter labels first, so that 10 follows 9.
        colors = tuple(sorted(set(labels), key=lambda label: (len(label), label)))
        _check_colors(colors)
        index = {label: number for number, label in enumerate(colors)}
        cells = bytes(map(index.__getitem__, labels))
        return cls(len(grid), width, cells, colors, start_cell(start, len(grid), width))

    def __str__(self) -> str:
        gap = " " if any(len(label) > 1 for label in self.colors) else ""
        rows = (self.cells[top : top + self.cols] for top in range(0, len(self.cells), self.cols))
        return "\n".join(gap.join(self.colors[cell] for cell in row) for row in rows)

    @property
    def color(self) -> str:
        """The captured zone's present colour."""
        return self.colors[self.cells[self.start]]

    @property
    def zone(self) -> frozenset[int]:
        """The captured cells."""
        return self._members(self._zone)

    @property
    def is_over(self) -> bool:
        return self.cells.count(self.cells[0]) == len(self.cells)

    @property
    def outcome(self) -> Outcome | None:
        return Outcome((0,), "the board is one colour") if self.is_over else None

    def legal_moves(self) -> list[str]:
        return [] if self.is_over else [label for label in self.colors if label != self.color]

    def spell(self, move: str) -> str:
        return self.colors[self._color_index(move)]

    def gain(self, move: str) -> frozenset[int]:
        """The cells that a colour would add to the captured zone."""
        return self._members(self._spread(self._zone, self._color_index(move)) ^ self._zone)

    def play(self, move: str) -> Self:
        color = self._color_index(move)
        if self.is_over:
            raise IllegalMoveError("the game is over")
        if color == self.cells[self.start]:
            raise IllegalMoveError(f"the zone already has colour {self.color}")
        painted = int.from_bytes(self.cells, "little") & ~(self._zone * 0xFF) | self._zone * color
        after = replace(self, cells=painted.to_bytes(len(self.cells), "little"))
        # Growing the known zone is much cheaper than finding it again from the start.
        after.__dict__["_zone"] = self._spread(self._zone, color)
        return after

    def _color_index(self, move: str) -> int:
        typed = str(move).strip().casefold()
        for index, label in enumerate(self.colors):
            if label.casefold() == typed:
                return index
        raise MalformedMoveError(f"{quoted(move)} is not a colour here; choose from {' '.join(self.colors)}")

    @cached_property
    def _zone(self) -> CellSet:
        return self._spread(1 << 8 * self.start, self.cells[self.start])

    def _spread(self, zone: CellSet, color: int) -> CellSet:
        """The zone with every cell of the colour that is connected to it."""
        is_color = bytes(color) + b"\1" + bytes(255 - color)
        matching = int.from_bytes(self.cells.translate(is_color), "little")
        not_last_col = int.from_bytes((b"\1" * (self.cols - 1) + b"\0") * self.rows, "little")
        row = 8 * self.cols
        while True:
            touching = (zone & not_last_col) << 8 | zone >> 8 & not_last_col | zone << row | zone >> row
            grown = zone | touching & matching
            if grown == zone:
                return zone
            zone = grown

    def _members(self, cells: CellSet) -> frozenset[int]:
        flags = cells.to_bytes(len(self.cells), "little")
        return frozenset(cell for cell, flag in enumerate(flags) if flag)


@dataclass(frozen=True)
class Solution:
    """Moves that flood a board, and a length that no solution can beat."""

    moves: tuple[str, ...]
    lower_bound: int

    @property
    def length(self) -> int:
        return len(self.moves)

    @property
    def optimal(self) -> bool:
        """True only when it is proved that no solution is shorter."""
        return self.lower_bound == self.length


def start_cell(name: str, rows: int, cols: int) -> int:
    """The cell that a corner, `center` or a coordinate such as `c4` names."""
    typed = name.strip().lower().replace("centre", "center").replace("_", "-").replace(" ", "-")
    point = _named_starts(rows, cols).get(typed) or parse_point(typed)
    if point is None:
        raise SetupError(f"the start must be {', '.join(STARTS)} or a cell such as c4, not {quoted(name)}")
    row, col = point
    if not (0 <= row < rows and col < cols):
        raise SetupError(f"the start {typed} is outside a {rows}x{cols} board")
    return row * cols + col


def start_name(board: Flood) -> str:
    point = divmod(board.start, board.cols)
    names = (name for name, named in _named_starts(board.rows, board.cols).items() if named == point)
    return next(names, point_name(*point))


def _named_starts(rows: int, cols: int) -> dict[str, tuple[int, int]]:
    points = (0, 0), (0, cols - 1), (rows - 1, 0), (rows - 1, cols - 1), (rows // 2, cols // 2)
    return dict(zip(STARTS, points, strict=True))


def _checked_area(rows: int, cols: int) -> int:
    return require_whole("rows", rows, 1, MAX_SIDE) * require_whole("columns", cols, 1, MAX_SIDE)


@lru_cache(maxsize=64)
def _check_colors(colors: tuple[str, ...]) -> None:
    require_whole("the number of colours", len(colors), 1, MAX_COLORS)
    seen: dict[str, str] = {}
    for label in colors:
        # Labels are printed in terminals and joined into positions, so they hold no controls, separators or quotes.
        if not 0 < len(label) <= MAX_LABEL_LENGTH or not label.isprintable() or set(label) & set(" ,;:|\"'"):
            raise SetupError(f"{quoted(label)} cannot name a colour")
        if label.casefold() in seen:
            raise SetupError(f"{quoted(seen[label.casefold()])} and {quoted(label)} cannot be two colours")
        seen[label.casefold()] = label
