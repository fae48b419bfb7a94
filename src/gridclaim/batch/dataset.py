"""Training data: positions of Dots and Boxes from plausible play, with their proved values."""

import json
from dataclasses import dataclass, replace

from gridclaim.core.claim import Claim
from gridclaim.core.rng import MAX_SEED, Rng
from gridclaim.core.symmetry import symmetries
from gridclaim.engines.solving import solve
from gridclaim.engines.stop import Stop
from gridclaim.engines.tactics import Sketch
from gridclaim.formats.position import format_position
from gridclaim.formats.syntax.fields import JsonObject

_ODDS = 1 << 32


@dataclass(frozen=True)
class Recipe:
    """An endless series of positions. Each depends on its number alone, so any worker can make it."""

    start: Claim
    free: range
    mistakes: float
    all_moves: bool
    seed: int
    seconds: float
    memory_mb: int

    def describe(self, number: int) -> str:
        """Output files keep a hash of this. A proof does not depend on its limits, so they may change."""
        free = [self.free[0], self.free[-1]]
        return json.dumps(
            [format_position(self.start), free, self.mistakes, self.all_moves, self.seed, number]
        )

    def label(self, number: int, stop: Stop) -> JsonObject | None:
        """The position's line, or None if there was no proof within the limits."""
        position, lead = self.deal(number)
        found = solve(
            position, all_moves=self.all_moves, seconds=self.seconds, memory_mb=self.memory_mb, stop=stop
        )
        if not found.exact:
            return None
        values = {"values": found.values} if self.all_moves else {}
        fields = {
            "position": format_position(position),
            "lead": lead,
            "value": found.value,
            "best": found.best,
        }
        return {**fields, **values, "number": number, "seed": self.seed}

    def deal(self, number: int) -> tuple[Claim, int]:
        """A position, and the lead of its mover in the game that reached it."""
        rng = Rng(Rng(self.seed).next() + number & MAX_SEED)
        sketch, left = Sketch(self.start), rng.choice(self.free)
        untried, taken, lead = self.start.free_sites(), self.start.taken, 0
        while len(sketch.free) > left:
            is_mistake = rng.below(_ODDS) < self.mistakes * _ODDS
            site = rng.choice(sorted(sketch.free)) if is_mistake else _careful_move(sketch, untried, rng)
            gain = sketch.take(site)
            taken, lead = taken | 1 << site, lead + gain if gain else -lead
        return replace(self.start, taken=taken), lead


def _careful_move(sketch: Sketch, untried: list[int], rng: Rng) -> int:
    """As level 3 plays. A site that is unsafe never becomes safe, so each is tried only once in a game."""
    if captures := sketch.captures():
        return rng.choice(captures)
    while untried:
        site = untried.pop(rng.below(len(untried)))
        if site in sketch.free and sketch.is_quiet(site):
            return site
    return rng.choice(sketch.cheapest_sites())


def likeness(position: Claim) -> int:
    """The same number for a position and its mirror images, among positions with the same points."""
    return min(image.taken for image, _ in symmetries(position) if image.points == position.points)
