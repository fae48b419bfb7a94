"""What the solver says about a position of Dots or Boxes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Analysis:
    """`value` is the mover's points minus the opponent's, from the squares still open, with best play.

    `best` is a site that achieves it, or None when the game is over. `values`, if asked for, has the value of
    every free site, with what it captures. Unless `exact`, all of these are estimates.
    """

    value: int
    exact: bool
    best: int | None
    values: dict[int, int] | None = None
