"""What needs the consent of the others in a game with friends: a takeback or a draw."""

from collections import Counter
from dataclasses import dataclass

from gridclaim.play.live.game import LiveGame
from gridclaim.play.words import counted, listed


@dataclass
class Proposal:
    """To go back to move `target`, or without one to draw, once the seats in `waiting` allow it.

    It lapses with the next revision.
    """

    seat: int
    target: int | None
    revision: int
    waiting: set[int]

    def words(self, game: LiveGame) -> str:
        """A takeback names everything that would go, which can be more than the asker's move."""
        match, states = game.match, game.match.states
        names = [seat.name for seat in match.seats]
        if (target := self.target) is None:
            return f"{names[self.seat]} offers a draw."
        later = Counter(state.turn for state in states[target + 1 : -1])
        words = f"{names[self.seat]} would like to take back {match.moves[target]}."
        if later:
            moves = [f"{counted(count, 'later move')} by {names[seat]}" for seat, count in later.items()]
            words += f" That also takes back {listed(moves)}."
        gains = ((name, game.kind.gains(states[target], states[-1], seat)) for seat, name in enumerate(names))
        return words + "".join(f" {name} would lose {gain}." for name, gain in gains if gain)
