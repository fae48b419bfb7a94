"""The settings of a cube game, and where its players start."""

from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from gridclaim.core.cube.surface import Direction, Side, Surface, surface
from gridclaim.core.errors import SetupError, quoted, require_whole

# Opening a record replays every tick, and a capture looks at every pixel.
MAX_TICKS = 10_000


@dataclass(frozen=True)
class Player:
    """A starting place and heading."""

    side: Side
    x: int
    y: int
    direction: Direction = Direction.UP


@dataclass(frozen=True)
class CubeSetup:
    """`ticks` is the length of the match, and `away` the ticks that a crash costs."""

    sides: int = 4
    _: KW_ONLY
    size: int = 15
    ticks: int = 600
    away: int = 5
    starts: tuple[Player, ...] = ()

    def __post_init__(self) -> None:
        surface(self.sides, self.size)
        require_whole("the match length in ticks", self.ticks, 1, MAX_TICKS)
        require_whole("the ticks away after a crash", self.away, 1, MAX_TICKS)
        object.__setattr__(self, "starts", tuple(self.starts) or self._default_starts())
        if len(self.starts) != 2:
            raise SetupError(f"the cube needs two starts, not {len(self.starts)}")
        for start in self.starts:
            if start.direction not in tuple(Direction):
                raise SetupError(f"{quoted(start.direction)} is not a Direction")
            self.surface.pixel(start.side, start.x, start.y)
            if not (0 < start.x < self.size - 1 and 0 < start.y < self.size - 1):
                raise SetupError(
                    f"a start at ({start.x}, {start.y}) leaves no room for its 3x3 home on one side"
                )
        if self.homes[0] & self.homes[1]:
            raise SetupError("the two starts are so close that their 3x3 homes overlap")

    @property
    def surface(self) -> Surface:
        # Not kept here: one can take megabytes, and an archive has a setup for each game.
        return surface(self.sides, self.size)

    @cached_property
    def start_pixels(self) -> tuple[int, ...]:
        return tuple(self.surface.pixel(start.side, start.x, start.y) for start in self.starts)

    @cached_property
    def homes(self) -> tuple[frozenset[int], ...]:
        around = [dy * self.size + dx for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        return tuple(frozenset(centre + offset for offset in around) for centre in self.start_pixels)

    def _default_starts(self) -> tuple[Player, Player]:
        first, second = {1: (Side.FRONT, Side.FRONT), 3: (Side.LEFT, Side.FRONT), 4: (Side.LEFT, Side.RIGHT)}[
            self.sides
        ]
        x, y = self.size // (4 if self.sides == 1 else 2), self.size // 2
        return Player(first, x, y), Player(second, self.size - 1 - x, y)
