"""A request to take moves back in a game with friends."""

from collections import Counter
from dataclasses import dataclass

from gridclaim.play.live.game import LiveGame
from gridclaim.play.words import counted, listed


@dataclass
class Takeback:
    """It goes back to move `target`, once the seats in `waiting` allow it. It lapses with the next revision."""

    seat: int
    target: int
    revision: int
    waiting: set[int]

    def words(self, game: LiveGame) -> str:
        """Everything that would go, which can be more than the asker's move."""
        match, states = game.match, game.match.states
        names = [seat.name for seat in match.seats]
        later = Counter(state.turn for state in states[self.target + 1 : -1])
        words = f"{names[self.seat]} would like to take back {match.moves[self.target]}."
        if later:
            moves = [f"{counted(count, 'later move')} by {names[seat]}" for seat, count in later.items()]
            words += f" That also takes back {listed(moves)}."
        gains = (
            (name, game.kind.gains(states[self.target], states[-1], seat)) for seat, name in enumerate(names)
        )
        return words + "".join(f" {name} would lose {gain}." for name, gain in gains if gain)
