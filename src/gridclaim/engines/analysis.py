"""What the solver says about a position of Dots or Boxes."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Analysis:
    """`value` is the mover's points minus the opponent's, from the squares still open, with best play.

    `best` is a site that achieves it, or None when the game is over. Among equal sites it is a capture, or else
    one that gives the least away. `values`, if asked for, has the value of every free site, with what it captures.
    Unless `exact`, all of these are estimates, though always margins that the open squares can add up to.
    """

    value: int
    exact: bool
    best: int | None
    values: dict[int, int] | None = None
