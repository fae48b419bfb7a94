"""Starts of Dots and Boxes in which some sites are gone already."""

from dataclasses import replace

from gridclaim.core.claim import Boxes, Claim
from gridclaim.core.errors import SetupError, quoted
from gridclaim.core.rng import Rng

EMPTY, QUICK, SWEDISH, ICELANDIC = "empty", "quick", "swedish", "icelandic"


def openings_of(board: type[Claim]) -> tuple[str, ...]:
    return (EMPTY, QUICK, SWEDISH, ICELANDIC) if board is Boxes else (EMPTY, QUICK)


def opened(start: Claim, opening: str, seed: int) -> Claim:
    """Swedish draws the whole border, and Icelandic its left and bottom. Quick plays half of the safe moves."""
    if opening not in (known := openings_of(type(start))):
        raise SetupError(f"the start must be one of {', '.join(known)}, not {quoted(opening)}")
    sites = _safe_line(start, seed) if opening == QUICK else _border(start, opening)
    start = replace(start, taken=sum(1 << site for site in sites))
    if start.is_over:
        raise SetupError(f"that start leaves nothing to play on {start.rows}x{start.cols}")
    return start


def _border(start: Claim, opening: str) -> list[int]:
    rows, cols = {
        EMPTY: ((), ()),
        ICELANDIC: ((start.rows,), (0,)),
        SWEDISH: ((0, start.rows), (0, start.cols)),
    }[opening]
    return [
        site
        for site, dots in enumerate(start.grid.sites)
        if any(
            all(dot[axis] == line for dot in dots)
            for axis, lines in enumerate((rows, cols))
            for line in lines
        )
    ]


def _safe_line(start: Claim, seed: int) -> list[int]:
    """The first half of a random game in which no square gets its third site, in whole rounds of turns."""
    grid, rng, line = start.grid, Rng(seed), []
    counts, untried = [0] * len(grid.regions), list(range(len(grid.sites)))
    while untried:
        site = untried.pop(rng.below(len(untried)))
        if all(counts[region] < 2 for region in grid.site_regions[site]):
            line.append(site)
            for region in grid.site_regions[site]:
                counts[region] += 1
    return line[: len(line) // 4 * 2]
