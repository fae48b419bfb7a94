"""Sets of pixels as the bits of one integer, so that a whole frontier advances in a few shifts."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from gridclaim.core.cube.surface import NET, Direction, Surface

Cell = int
"""A pixel's bit number in the unfolded cube."""
Cells = int
"""A set of cells."""

UNREACHABLE = 10_000


class FlatSurface:
    """The unfolded surface. A spare column keeps a shift from wrapping into the next row."""

    def __init__(self, surface: Surface) -> None:
        self._width = 3 * surface.size + 1
        self.cell: dict[int, Cell] = {}
        for pixel in surface.pixels:
            side, x, y = surface.place(pixel)
            across, up = NET[side]
            self.cell[pixel] = (up * surface.size + y) * self._width + across * surface.size + x
        self.all = self.cells(surface.pixels)
        self.walls = self.cells(surface.wall_pixels)
        self.steps: dict[Cell, list[tuple[Cell, int] | None]] = {}
        self._torn: dict[Cell, Cells] = {}
        for pixel, cell in self.cell.items():
            steps = [surface.step(pixel, heading) for heading in Direction]
            self.steps[cell] = [step and (self.cell[step.pixel], int(step.heading)) for step in steps]
            for neighbour in map(self.cell.__getitem__, surface.neighbours[pixel]):
                if abs(neighbour - cell) not in (1, self._width):
                    self._torn[cell] = 1 << neighbour
        self._torn_cells = sum(1 << cell for cell in self._torn)

    def cells(self, pixels: Iterable[int]) -> Cells:
        return sum(1 << self.cell[pixel] for pixel in pixels)

    def around(self, cells: Cells) -> Cells:
        """The neighbours, with stray bits off the surface. Seams that unfolding tears go bit by bit."""
        near = cells << 1 | cells >> 1 | cells << self._width | cells >> self._width
        torn = cells & self._torn_cells
        while torn:
            cell = torn.bit_length() - 1
            torn ^= 1 << cell
            near |= self._torn[cell]
        return near

    def cut_off(self, free: Cells, open_cells: Cells) -> Cells:
        """The part of `free` that has no way to `open_cells`."""
        front = open_cells & free
        while front:
            free ^= front
            front = self.around(front) & free
        return free


class Distances:
    """How far each cell is from a source, walking on `free` cells only."""

    def __init__(self, surface: FlatSurface, source: Cells, free: Cells) -> None:
        self.within = [source]
        front, free = source, free & ~source
        while front := surface.around(front) & free:
            free ^= front
            self.within.append(self.within[-1] | front)

    def distance(self, cells: Cells) -> int:
        """The steps to the nearest of these cells."""
        steps = bisect_left(self.within, True, key=lambda reached: bool(reached & cells))
        return steps if steps < len(self.within) else UNREACHABLE


flattened = lru_cache(maxsize=8)(FlatSurface)
