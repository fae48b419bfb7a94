"""Lets a running QDab server (github.com/yimmon/dots-and-boxes) play in the arena, on boxes:5x5.

gridclaim arena boxes:5x5 level:8 "cmd:python -m benchmarks.qdab HOST:PORT" --games 40 --grace 200 --jobs 1

QDab's endgame search ignores the clock for up to 150 s, which the grace allows it.
"""

import argparse
import json
import socket
import sys

from gridclaim.core.claim import Boxes

_SIDE = 5


def _bit(site: int) -> tuple[str, int]:
    """QDab keeps the horizontal edges in V, column by column, and the vertical ones in H, row by row."""
    (row, col), (end_row, _) = Boxes(_SIDE, _SIDE).grid.sites[site]
    return ("V", 1 << col * (_SIDE + 1) + row) if row == end_row else ("H", 1 << row * (_SIDE + 1) + col)


def _ask(address: str, position: Boxes, turns: int, seconds: float) -> list[int]:
    """The edges of QDab's turn, in no order."""
    edges = {"H": 0, "V": 0}
    for word, bit in map(_bit, filter(position.is_taken, range(len(position.grid.sites)))):
        edges[word] |= bit
    board = {**edges, "S": position.scores, "Now": position.turn, "Turn": turns}
    question = {"Algorithm": "quctann", "Board": board, "Timeout": round(1000 * seconds)}
    host, _, port = address.rpartition(":")
    with socket.create_connection((host, int(port))) as server, server.makefile() as replies:
        server.sendall(json.dumps({"id": 1, "method": "Server.MakeMove", "params": [question]}).encode())
        reply = json.loads(replies.readline())["result"]
    return [site for site in position.free_sites() if reply[_bit(site)[0]] & _bit(site)[1]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("address", metavar="HOST:PORT", help="where the QDab server listens")
    address = parser.parse_args().address
    planned: list[int] = []
    for line in sys.stdin:
        request = json.loads(line)
        if request.get("ready"):
            print(json.dumps({"ready": True}), flush=True)
            continue
        if request["game"] != f"boxes:{_SIDE}x{_SIDE}":
            sys.exit("QDab plays only boxes:5x5")
        position, turns = Boxes(_SIDE, _SIDE), 0
        for site in request["moves"]:
            turns += not position.closed_by(site)
            position = position.play(site)
        planned = [site for site in planned if not position.is_taken(site)]
        planned = planned or _ask(address, position, turns, request["seconds"])
        print(json.dumps({"move": max(planned, key=lambda site: bool(position.closed_by(site)))}), flush=True)


if __name__ == "__main__":
    main()
