"""Dots and Boxes in the arena. A move is a site's number."""

from collections.abc import Sequence

from gridclaim.arena.referees.referee import Computer, Move, Referee
from gridclaim.core.claim import Claim
from gridclaim.core.errors import SetupError, quoted
from gridclaim.engines import players, solving
from gridclaim.engines.tactics import safe_sites
from gridclaim.formats.codecs.codec import format_size
from gridclaim.formats.position import parse_position

_LONGEST_NUMBER = 8


def claim_position(game: str) -> Claim:
    position = parse_position(game)
    if not isinstance(position, Claim):
        raise SetupError(f"the game must be one of dots or boxes, such as boxes:5x5, not {quoted(game)}")
    return position


class ClaimReferee(Referee[Claim]):
    top_level, move_type = players.MAX_LEVEL, int

    def __init__(self, game: str) -> None:
        self.start = claim_position(game)
        self.board = f"{self.start.game}:{format_size(self.start)}"

    def movers(self, position: Claim) -> Sequence[int]:
        return [position.turn]

    def checked_answer(self, position: Claim, answer: Move) -> Move:
        position.play(answer)
        return answer

    def joined(self, answers: Sequence[Move]) -> Move:
        return answers[0]

    def read_move(self, word: str) -> Move:
        return self.start.grid.site(int(word) if word.isdecimal() and len(word) <= _LONGEST_NUMBER else word)

    def spelt(self, move: Move) -> str:
        return self.start.spell(move)

    def play(self, position: Claim, move: Move) -> Claim:
        return position.play(move)

    def safe_moves(self, position: Claim) -> Sequence[Move]:
        return safe_sites(position)

    def computer(self, level: int) -> Computer[Claim]:
        return lambda turn, seconds: players.choose_move(
            turn.position, level, seconds=seconds, seed=turn.seed
        )

    def warm_up(self, level: int) -> None:
        if players.needs_kernels(level):
            solving.warm_up(self.start.game)
