import pytest

from gridclaim import Boxes, Flood, SetupError, choose_move, solve
from gridclaim.engines.solving import warm_up


class Misere(Boxes):
    game = "misere"


class FloodDuel(Flood):
    game = "flood-duel"


@pytest.mark.parametrize(
    "position", [Misere(2, 2), FloodDuel.from_rows(["12", "21"])], ids=["claim", "flood"]
)
def test_a_new_game_is_not_solved_as_the_one_that_it_resembles(position):
    assert warm_up(position.game) is None
    with pytest.raises(SetupError, match="only Flood-It, Dots and Boxes can be solved"):
        solve(position)


def test_a_new_game_of_sites_gets_the_plain_levels_only():
    assert choose_move(Misere(1, 1), 3) in range(4)
    with pytest.raises(SetupError, match="searches only dots and boxes, not 'misere'"):
        choose_move(Misere(1, 1), 4)
