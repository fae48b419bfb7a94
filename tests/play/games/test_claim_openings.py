import pytest

from gridclaim import Boxes, Dots, SetupError
from gridclaim.play.games.claim_openings import opened


def test_the_swedish_start_draws_the_border_and_the_icelandic_its_left_and_bottom():
    assert set(opened(Boxes(2, 2), "swedish", 0).legal_moves()) == {"b1-b2", "b2-b3", "a2-b2", "b2-c2"}
    gone = set(Boxes(2, 2).legal_moves()) - set(opened(Boxes(2, 2), "icelandic", 0).legal_moves())
    assert gone == {"a1-a2", "a2-a3", "a3-b3", "b3-c3"}


@pytest.mark.parametrize("board", [Dots(5, 5), Boxes(5, 5), Boxes(3, 7)])
def test_a_quick_start_is_whole_rounds_of_safe_moves_and_leaves_more(board):
    starts = {opened(board, "quick", seed) for seed in range(30)}
    assert len(starts) == 30
    for start in starts:
        counts = [(mask & start.taken).bit_count() for mask in start.grid.region_masks]
        assert (max(counts) <= 2, start.taken.bit_count() % 2, start.taken.bit_count() >= 6) == (
            True,
            0,
            True,
        )
        assert any(
            all(counts[each] < 2 for each in start.grid.site_regions[site]) for site in start.free_sites()
        )


@pytest.mark.parametrize(
    ("board", "words"), [(Dots(3, 3), "one of empty, quick, not"), (Boxes(1, 1), "nothing to play")]
)
def test_a_start_that_does_not_suit_the_board_is_refused(board, words):
    with pytest.raises(SetupError, match=words):
        opened(board, "swedish", 0)
