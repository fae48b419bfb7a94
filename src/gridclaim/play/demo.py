"""Short games that show each game on the home page."""

from functools import cache
from typing import Any

from gridclaim.core.flood import Flood
from gridclaim.engines.players import choose_move
from gridclaim.play.match.match import Match
from gridclaim.play.new_game import Settings, new_match


@cache
def demonstration(game: str) -> Match[Any]:
    """A whole game, played without the compiled engines."""
    match = new_match(Settings(game, (9, 9) if game == Flood.game else (3, 3), seed=7))
    while not (state := match.state).is_over:
        if isinstance(state, Flood):
            match.play(max(state.legal_moves(), key=lambda move: len(state.gain(move))))
        else:
            match.play(state.spell(choose_move(state, 2, seed=len(match.moves))))
    return match
