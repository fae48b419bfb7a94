import pytest
from support import after

from gridclaim import Boxes, Dots, Flood, SetupError, symmetries


@pytest.mark.parametrize("game", [Boxes, Dots])
@pytest.mark.parametrize(("rows", "cols", "count"), [(3, 3, 8), (2, 4, 4)])
def test_the_image_of_a_game_is_the_game_of_its_images(game, rows, cols, count):
    start = game(rows, cols, players=3, points=range(1, rows * cols + 1))
    moves = start.free_sites()[:-3]
    ends = symmetries(after(start, moves))
    assert (len({end.position for end in ends}), ends[0].position) == (count, after(start, moves))
    for (image, sites), end in zip(symmetries(start), ends, strict=True):
        assert after(image, [sites[move] for move in moves]) == end.position
        assert end.position.scores == ends[0].position.scores


def test_other_games_are_refused():
    with pytest.raises(SetupError, match="Dots or Boxes"):
        symmetries(Flood.from_rows(["12"]))
