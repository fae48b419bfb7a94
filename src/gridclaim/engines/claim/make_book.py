"""Writes the opening book. It takes about twenty seconds and 2 GB."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from gridclaim.core.claim import CLAIM_GAMES, Claim
from gridclaim.engines.claim import book
from gridclaim.engines.claim.deadline import Deadline
from gridclaim.engines.claim.endgame import EndgameTable
from gridclaim.engines.stop import Stop


def boards() -> Iterator[Claim]:
    for game in CLAIM_GAMES.values():
        for cols in range(1, book.MOST_SITES // 2):
            yield from (board for rows in range(1, cols + 1) if book.depth(board := game(rows, cols)) > 0)


def page(board: Claim) -> NDArray[np.int8]:
    table, bits = EndgameTable(board), [1 << site for site in board.free_sites()]
    table.fill(Deadline(Stop()))
    taken = [
        each for size in range(book.depth(board) + 1) for each in sorted(map(sum, combinations(bits, size)))
    ]
    return np.asarray(table.values[sum(bits) - np.array(taken)], np.int8)


if __name__ == "__main__":
    np.savez_compressed(
        book.PATH, allow_pickle=False, **{book.page_name(each): page(each) for each in boards()}
    )
