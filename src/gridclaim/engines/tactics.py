"""What a careful beginner sees in Dots and Boxes: captures, safe moves, gifts and chains. Plain Python."""

import math
from collections import deque
from collections.abc import Container
from dataclasses import dataclass

from gridclaim.core.claim import Boxes, Claim
from gridclaim.core.errors import IllegalMoveError


@dataclass(frozen=True)
class Chain:
    """Boxes that fall one after another once any of them is opened, in the order of their path."""

    regions: tuple[int, ...]
    is_loop: bool


class Sketch:
    """A position that is cheap to change and to change back, on any size of board."""

    def __init__(self, position: Claim) -> None:
        self.regions, self.site_regions = position.grid.regions, position.grid.site_regions
        self.worths = position.points or (1,) * len(self.regions)
        self.free = set(position.free_sites())
        self.missing = [len(self.free.intersection(sites)) for sites in self.regions]

    def take(self, site: int) -> int:
        """Returns the points that the site captures."""
        gain = self.gain(site)
        self.free.remove(site)
        for region in self.site_regions[site]:
            self.missing[region] -= 1
        return gain

    def put_back(self, sites: list[int]) -> None:
        self.free.update(sites)
        for site in sites:
            for region in self.site_regions[site]:
                self.missing[region] += 1

    def gain(self, site: int) -> int:
        return sum(self.worths[region] for region in self.site_regions[site] if self.missing[region] == 1)

    def free_in(self, region: int) -> list[int]:
        return [site for site in self.regions[region] if site in self.free]

    def captures(self) -> list[int]:
        return sorted({self.free_in(region)[0] for region, count in enumerate(self.missing) if count == 1})

    def is_quiet(self, site: int) -> bool:
        """Whether taking the site neither closes a region nor leaves one a site short."""
        return all(self.missing[region] > 2 for region in self.site_regions[site])

    def quiet_sites(self) -> list[int]:
        return sorted(filter(self.is_quiet, self.free))

    def run(
        self, first: list[int], enough: float = math.inf, until: Container[int] = ()
    ) -> tuple[int, list[int]]:
        """Take these sites and all captures that follow. Returns the points and the sites.

        It stops early with more than `enough` points, or having taken one of `until`.
        """
        points, taken, waiting = 0, [], deque(first)
        while waiting and points <= enough:
            if (site := waiting.popleft()) in self.free:
                points += self.take(site)
                taken.append(site)
                if site in until:
                    break
                for region in self.site_regions[site]:
                    if self.missing[region] == 1:
                        waiting += self.free_in(region)
        return points, taken

    def cheapest_sites(self) -> list[int]:
        """The sites that give the fewest points away, where there is nothing to capture."""
        least, weighed = math.inf, set[int]()
        cheapest: dict[int, set[int]] = {}  # With the sites that fall after each.
        for site in sorted(self.free):
            points, taken = self.run([site], least, weighed)
            self.put_back(taken)
            if taken[-1] in weighed:
                # It gives all that the other site does, and no more only if that one gives it in turn.
                if site in cheapest.get(taken[-1], ()):
                    cheapest[site] = cheapest[taken[-1]]
            elif points <= least:
                if points < least:
                    least, cheapest = points, {}
                cheapest[site] = set(taken)
            weighed.add(site)
        return list(cheapest)


def safe_sites(position: Claim) -> list[int]:
    """The free sites that capture nothing and give nothing away. There are none while a capture waits."""
    sketch = Sketch(position)
    return [] if sketch.captures() else sketch.quiet_sites()


def giveaway(position: Claim, site: int) -> int:
    """The points that the next player can take in a row after this move: none, if it keeps the turn."""
    if position.is_taken(position.grid.site(site)):
        raise IllegalMoveError(f"{position.spell(site)} is already taken")
    sketch = Sketch(position)
    return 0 if sketch.gain(site) else sketch.run([*sketch.captures(), site])[0]


def chains(position: Boxes) -> list[Chain]:
    """Every longest path of boxes that have one or two sides left to draw, single boxes included."""
    sketch = Sketch(position)
    links: dict[int, list[int]] = {box: [] for box, count in enumerate(sketch.missing) if count in (1, 2)}
    for box, neighbours in links.items():
        for site in sketch.free_in(box):
            neighbours += [other for other in sketch.site_regions[site] if other != box and other in links]
    found, seen = [], set()
    # Ends come first, so whatever is left when they run out lies on a loop.
    for start in sorted(links, key=lambda box: len(links[box]) == 2):
        path, ahead = [], [] if start in seen else [start]
        while ahead:
            path.append(ahead[0])
            seen.add(ahead[0])
            ahead = [box for box in links[ahead[0]] if box not in seen]
        if path:
            found.append(Chain(tuple(path), is_loop=len(links[start]) == 2))
    return found
