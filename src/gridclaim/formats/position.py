"""One-line positions, such as `boxes:5x5`, `dots:1x2:110100:39` and `flood:2x3:121323`."""

import re

from gridclaim.core.claim import CLAIM_GAMES, Claim
from gridclaim.core.errors import FormatError, SetupError, quoted
from gridclaim.core.flood import Flood, start_name
from gridclaim.core.state import wrong_state

Position = Flood | Claim

_SIZE = re.compile(r"\s*([0-9]{1,6})\s*[x×*]\s*([0-9]{1,6})\s*", re.IGNORECASE)
_GAME = re.compile(rf"\s*(flood|{'|'.join(CLAIM_GAMES)})\s*:", re.IGNORECASE)


def parse_size(text: str) -> tuple[int, int]:
    match = _SIZE.fullmatch(text)
    if not match:
        raise FormatError(f"a size is ROWSxCOLS, such as 5x5, not {quoted(text)}")
    return int(match[1]), int(match[2])


def is_position(text: str) -> bool:
    """Whether the text is meant as a position, right or wrong."""
    return bool(_GAME.match(text))


def parse_position(text: str) -> Position:
    """Read `dots:RxC[:BITS[:POINTS]]`, the same with `boxes`, or `flood:RxC:CELLS[:START]`."""
    if not isinstance(text, str) or not is_position(text):
        raise FormatError(f"{quoted(text)} is not a position; one starts with flood:, dots: or boxes:")
    game, size, *rest = (part.strip() for part in text.split(":"))
    if len(rest) > 2:
        raise FormatError(f"a position has at most four parts between colons, not {len(rest) + 2}")
    rows, cols = parse_size(size)
    try:
        if game.lower() in CLAIM_GAMES:
            return _claim(CLAIM_GAMES[game.lower()], rows, cols, *rest)
        return _flood(rows, cols, *rest)
    except SetupError as error:
        raise FormatError(str(error)) from None


def format_position(position: Position) -> str:
    """The board as one line. It leaves out who took what, and whose turn it is."""
    if not isinstance(position, Flood | Claim):
        raise wrong_state("only a board of Flood-It, Dots or Boxes has a position", position)
    parts = [position.game, f"{position.rows}x{position.cols}"]
    if isinstance(position, Flood):
        gap = "," if any(len(label) > 1 for label in position.colors) else ""
        cells = gap.join(position.colors[cell] for cell in position.cells)
        # A trailing comma keeps a lone colour name from reading as one cell a letter.
        parts.append(cells + gap if len(position.cells) == 1 else cells)
        if position.start:
            parts.append(start_name(position))
    elif position.taken or position.points:
        parts.append(format_bits(position.taken, len(position.grid.sites)))
        if position.points:
            parts.append("".join(map(str, position.points)))
    return ":".join(parts)


def format_bits(mask: int, count: int) -> str:
    return f"{mask:0{count}b}"[::-1]


def parse_bits(text: str, count: int, what: str) -> int:
    if len(text) != count:
        raise FormatError(f"this board has {count} {what}, but the position gives {len(text)}")
    if stray := text.strip("01"):
        raise FormatError(f"the {what} are written as 0 and 1, not {quoted(stray[0])}")
    return int(text[::-1], 2)


def _claim(game: type[Claim], rows: int, cols: int, bits: str = "", points: str = "") -> Claim:
    sites = len(game(rows, cols).grid.sites)
    if stray := points.strip("123456789"):
        raise FormatError(f"a square's points are a digit from 1 to 9, not {quoted(stray[0])}")
    taken = parse_bits(bits, sites, "sites") if bits else 0
    return game(rows, cols, taken=taken, points=tuple(map(int, points)) or None)


def _flood(rows: int, cols: int, text: str = "", start: str = "") -> Flood:
    cells = [cell.strip() for cell in text.removesuffix(",").split(",")] if "," in text else list(text)
    if len(cells) != rows * cols or not cells:
        raise FormatError(
            f"a {rows}x{cols} board needs {rows * cols} cells, but the position gives {len(cells)}"
        )
    return Flood.from_rows(
        [cells[top : top + cols] for top in range(0, len(cells), cols)], start=start or "top-left"
    )
