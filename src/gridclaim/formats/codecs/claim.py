"""The start of Dots or Boxes: `GAME:RxC[:BITS[:POINTS]]`, and who has taken what."""

from dataclasses import replace

from gridclaim.core.claim import Claim
from gridclaim.core.errors import FormatError, quoted
from gridclaim.formats.codecs.codec import BoardCodec
from gridclaim.formats.syntax.fields import JsonObject, list_of, required


class ClaimCodec(BoardCodec[Claim]):
    def __init__(self, rules: type[Claim]) -> None:
        self.rules, self.game, self.title = rules, rules.game, rules.game.title()

    def from_parts(self, rows: int, cols: int, bits: str, points: str) -> Claim:
        sites = len(self.rules(rows, cols).grid.sites)
        if stray := points.strip("123456789"):
            raise FormatError(f"a square's points are a digit from 1 to 9, not {quoted(stray[0])}")
        taken = parse_bits(bits, sites, "sites") if bits else 0
        return self.rules(rows, cols, taken=taken, points=tuple(map(int, points)) or None)

    def to_parts(self, board: Claim) -> list[str]:
        if not (board.taken or board.points):
            return []
        bits = format_bits(board.taken, len(board.grid.sites))
        return [bits, "".join(map(str, board.points))] if board.points else [bits]

    def encode_setup(self, start: Claim) -> JsonObject:
        setup = super().encode_setup(start) | {"players": start.players, "turn": start.turn}
        if any(start.selected) or any(start.captured):
            setup["selected"] = [format_bits(mask, len(start.grid.sites)) for mask in start.selected]
            setup["captured"] = [format_bits(mask, len(start.grid.regions)) for mask in start.captured]
        return setup

    def decode_setup(self, setup: JsonObject) -> Claim:
        board = super().decode_setup(setup)
        sites, regions = len(board.grid.sites), len(board.grid.regions)
        return replace(
            board,
            players=required(setup, "players", int),
            turn=required(setup, "turn", int),
            selected=tuple(parse_bits(bits, sites, "sites") for bits in list_of(setup, "selected", str)),
            captured=tuple(parse_bits(bits, regions, "squares") for bits in list_of(setup, "captured", str)),
        )


def format_bits(mask: int, count: int) -> str:
    return f"{mask:0{count}b}"[::-1]


def parse_bits(text: str, count: int, what: str) -> int:
    if len(text) != count:
        raise FormatError(f"this board has {count} {what}, but the position gives {len(text)}")
    if stray := text.strip("01"):
        raise FormatError(f"the {what} are written as 0 and 1, not {quoted(stray[0])}")
    return int(text[::-1], 2)
