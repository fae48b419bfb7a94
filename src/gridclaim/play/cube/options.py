"""What can be set about a cube's games, whoever sets it."""

from dataclasses import dataclass, field

from gridclaim.core.cube import CubeSetup
from gridclaim.core.errors import SetupError, quoted, require_whole
from gridclaim.engines.cube import LEVELS
from gridclaim.lights.renderer import STRIP_LEDS

# At the top speed, a head that circles four pixels flashes three times a second.
SPEEDS = (2, 12)
BRIGHTNESSES = (5, 100)
LEVEL_NAMES = dict(zip(LEVELS, ("Easy", "Medium", "Hard"), strict=True))


@dataclass(frozen=True)
class Options:
    """`speed` is in ticks a second and `brightness` in percent. Both apply at once; the rest, to the next game."""

    setup: CubeSetup = field(default_factory=CubeSetup)
    level: int = 1
    speed: float = 6
    brightness: float = 100
    colors: tuple[str, ...] = ("blue", "orange")
    strip_leds: int = STRIP_LEDS

    def __post_init__(self) -> None:
        require_whole("the computer's level", self.level, 1, len(LEVELS))
        for name, (lowest, highest) in {"speed": SPEEDS, "brightness": BRIGHTNESSES}.items():
            if not lowest <= (value := getattr(self, name)) <= highest:
                raise SetupError(f"the {name} must be from {lowest} to {highest}, not {quoted(value)}")
