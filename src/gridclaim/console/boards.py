"""Boards as text. Every mark has a character of its own, so that they read as well without colour."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich.style import Style
from rich.text import Text

from gridclaim.core.claim import Boxes, Claim, Dots
from gridclaim.core.coordinates import column_name
from gridclaim.core.flood import Flood
from gridclaim.engines.tactics import chains, safe_sites
from gridclaim.formats.flood.palette import Swatch, swatches
from gridclaim.play.match.seats import Seat

SEAT_MARKS = "XO#@"
SAFE_MARK, CHAIN_MARK, LOOP_MARK = "s", "~", "∞"
"""A length follows the last two, so with a letter they would read as a coordinate."""
PLAYER_STYLES = {
    "blue": "#5b82ff",
    "orange": "#f06719",
    "green": "#1da986",
    "pink": "#e668c0",
    "yellow": "#c2b81c",
    "slate": "#8b95a9",
}
PLAIN_CHARACTERS = str.maketrans("─━│┃·×\u2013…∞“”", '-=|!.x-.&""')
"""For terminals that have only ASCII."""

CELL_WIDTH = 2
SQUARE_WIDTH = 4
LABEL_WIDTH = 4

Spot = tuple[int, int]
"""A row and a column: of a Flood-It cell, or in half squares on a board of dots."""


@dataclass(frozen=True)
class Marks:
    """`hint` is a move to point out, and `last` the moves of the latest turn."""

    cursor: Spot | None = None
    hint: str | None = None
    last: Sequence[str] = ()
    overlay: bool = False


def board_text(state: Flood | Claim, seats: Sequence[Seat], marks: Marks) -> Text:
    lines = _flood_lines(state, marks) if isinstance(state, Flood) else _claim_lines(state, seats, marks)
    return Text("\n", no_wrap=True).join(lines)


def swatch_style(swatch: Swatch) -> Style:
    return Style(color=swatch.ink, bgcolor=swatch.fill)


def site_spot(state: Claim, site: int) -> Spot:
    dots = state.grid.sites[site]
    return dots[0][0] + dots[-1][0], dots[0][1] + dots[-1][1]


def _flood_lines(board: Flood, marks: Marks) -> list[Text]:
    """Captured cells show a dot, and those that the hint or the cursor's colour would take a plus."""
    palette, zone = swatches(board.colors), board.zone
    styles = list(map(swatch_style, palette))
    cursor = marks.cursor and marks.cursor[0] * board.cols + marks.cursor[1]
    previewed = marks.hint or (None if cursor is None else board.colors[board.cells[cursor]])
    gained = board.gain(previewed) if previewed else frozenset()
    lines = [Text() for _ in range(board.rows)]
    for cell, color in enumerate(board.cells):
        lead = ">" if cell == cursor else "+" if cell in gained else " "
        symbol = "·" if cell in zone and not board.is_over else palette[color].symbol
        lines[cell // board.cols].append(lead + symbol, styles[color] + Style(bold=lead != " "))
    return lines


def _claim_lines(state: Claim, seats: Sequence[Seat], marks: Marks) -> list[Text]:
    pieces = _site_pieces(state, seats, marks) | _square_pieces(state, seats, marks)
    letters = "".join(column_name(col).ljust(SQUARE_WIDTH) for col in range(state.cols + 1))
    lines = [Text(" " * LABEL_WIDTH + letters.rstrip(), "dim")]
    for row in range(2 * state.rows + 1):
        line = Text.assemble((("" if row % 2 else f"{row // 2 + 1}  ").rjust(LABEL_WIDTH), "dim"))
        for col in range(2 * state.cols + 1):
            text, style = pieces.get((row, col), (" " if row % 2 or col % 2 else "+", ""))
            line.append(
                text.center(SQUARE_WIDTH - 1 if col % 2 else 1),
                f"{style} reverse" if (row, col) == marks.cursor else style,
            )
        lines.append(line)
    return lines


def _site_pieces(state: Claim, seats: Sequence[Seat], marks: Marks) -> dict[Spot, tuple[str, str]]:
    safe = set(safe_sites(state)) if marks.overlay else set()
    pieces = {}
    for site, name in enumerate(state.grid.names):
        spot, owner, is_last = site_spot(state, site), state.site_owner(site), name in marks.last
        style = "" if owner is None else PLAYER_STYLES[seats[owner].color]
        if name == marks.hint:
            pieces[spot] = "?", "bold"
        elif not state.is_taken(site):
            pieces[spot] = (
                (SAFE_MARK, "green") if site in safe else ("·" if isinstance(state, Dots) else " ", "")
            )
        elif isinstance(state, Dots):
            pieces[spot] = (
                "*" if owner is None else SEAT_MARKS[owner],
                f"{style} bold {'underline' * is_last}",
            )
        else:
            pieces[spot] = _stroke(spot, heavy=is_last), style
    if isinstance(state, Dots):
        for first, second in state.lines():
            (row1, col1), (row2, col2) = site_spot(state, first), site_spot(state, second)
            between = (row1 + row2) // 2, (col1 + col2) // 2
            pieces[between] = _stroke(between, heavy=False), ""
    return pieces


def _square_pieces(state: Claim, seats: Sequence[Seat], marks: Marks) -> dict[Spot, tuple[str, str]]:
    """With the overlay, each square of a chain or a loop shows its mark and the length."""
    found = chains(state) if marks.overlay and isinstance(state, Boxes) else []
    threads = {
        region: f"{LOOP_MARK if chain.is_loop else CHAIN_MARK}{min(len(chain.regions), 99)}"
        for chain in found
        for region in chain.regions
    }
    pieces = {}
    for region in range(len(state.grid.regions)):
        row, col = divmod(region, state.cols)
        owner, worth = state.region_owner(region), str(state.worth(region)) if state.points else ""
        if owner is None:
            pieces[2 * row + 1, 2 * col + 1] = threads.get(region, worth), "cyan" if region in threads else ""
        else:
            pieces[2 * row + 1, 2 * col + 1] = (
                SEAT_MARKS[owner] + (f":{worth}" if len(worth) == 1 else worth),  # O3 would read as 03.
                f"bold #10131c on {PLAYER_STYLES[seats[owner].color]}",
            )
    return pieces


def _stroke(spot: Spot, *, heavy: bool) -> str:
    return "│┃"[heavy] if spot[0] % 2 else "─━"[heavy] * (SQUARE_WIDTH - 1)
