"""How to play in a terminal: each game's rules, and what its marks mean."""

import json
from importlib.resources import files

from gridclaim.console.boards import CHAIN_MARK, LOOP_MARK, SAFE_MARK, SEAT_MARKS

_SEATS = " ".join(SEAT_MARKS)

COACH_LEGENDS = {
    "dots": f"{SAFE_MARK} a safe dot, which gives nothing away",
    "boxes": f"{SAFE_MARK} safe edge   {CHAIN_MARK}3 in a chain of 3   {LOOP_MARK}4 in a loop of 4",
}
MARKS = {
    "flood": ("· your zone   + what the hint, or the colour that you point at (>), takes",),
    "dots": (
        f"{_SEATS} each player's dots and squares   · a free dot",
        "? the hint   underlined: the last turn",
        f"With the coach: {COACH_LEGENDS['dots']}",
    ),
    "boxes": (
        f"{_SEATS} each player's squares   ━━━ the last turn   ? the hint",
        f"With the coach: {COACH_LEGENDS['boxes']}",
    ),
    "cube": (
        "Land is dim, a trail is bright, and a head is nearly white.",
        "Without colour: X O heads   + * trails   x o land",
    ),
}


def rules(game: str) -> list[str]:
    """The paragraphs that the browser shows too. They lie among its files so that it needs no route for them."""
    text = files("gridclaim").joinpath("app/static/rules.json").read_text(encoding="utf-8")
    return list(json.loads(text)[game])
