"""`gridclaim engine`."""

import json
import sys
from typing import Annotated

import typer

from gridclaim.arena.protocol import Engine
from gridclaim.core.errors import require_whole
from gridclaim.engines.players import MAX_LEVEL

_LONGEST_REQUEST = 1 << 20


def run(
    level: Annotated[
        int, typer.Option(metavar="L", help="The level for requests that name none.")
    ] = MAX_LEVEL,
) -> None:
    """Play Dots, Boxes or the cube on standard input and output, a JSON object a line.

    {"game": "boxes:5x5", "moves": [3, 17], "level": 8, "seconds": 1.0} is answered like {"move": 23}.
    """
    engine = Engine(require_whole("--level", level, 1, MAX_LEVEL))
    while line := sys.stdin.buffer.readline(_LONGEST_REQUEST):
        if _is_cut_short(line):
            while _is_cut_short(sys.stdin.buffer.readline(_LONGEST_REQUEST)):
                pass
            print(json.dumps({"error": "a request may have 1 MB"}), flush=True)
        elif line.strip():
            print(json.dumps(engine.answer(line)), flush=True)


def _is_cut_short(line: bytes) -> bool:
    return len(line) == _LONGEST_REQUEST and not line.endswith(b"\n")
