import pytest
from claim_support import drawn, played_until

from gridclaim import Boxes, Dots, IllegalMoveError
from gridclaim.engines.tactics import Chain, chains, giveaway, safe_sites


def by_the_rules(position, site):
    after = position.play(site)
    if after.turn == position.turn:
        return 0
    while captures := [each for each in after.free_sites() if after.closed_by(each)]:
        after = after.play(captures[0])
    return sum(after.scores)


@pytest.mark.parametrize("board", [Dots(4, 5), Boxes(3, 4), Dots(3, 3).with_random_points(seed=1)])
def test_gifts_and_safe_sites_follow_the_rules(board):
    for free in range(1, len(board.grid.sites), 2):
        position = played_until(board, free, seed=free, care=0.85)
        gifts = {site: by_the_rules(position, site) for site in position.free_sites()}
        assert {site: giveaway(position, site) for site in gifts} == gifts
        assert safe_sites(position) == [
            site for site in gifts if not gifts[site] and not position.closed_by(site)
        ]


def test_a_taken_site_has_no_giveaway():
    with pytest.raises(IllegalMoveError, match="a1 is already taken"):
        giveaway(Dots(2, 2).play(0), 0)


def test_chains_and_loops_come_in_the_order_of_their_path():
    position = drawn(
        Boxes(3, 4),
        """
        +-+-+-+-+
        |   |
        + + + +-+
        |   |
        +-+-+-+-+
        :   |   |
        +-+ + + +""",
    )
    assert sorted(chains(position), key=lambda chain: min(chain.regions)) == [
        Chain((0, 4, 5, 1), is_loop=True),
        Chain((3, 2, 6, 7), is_loop=False),
        Chain((8, 9), is_loop=False),
        Chain((10, 11), is_loop=False),
    ]
    assert chains(Boxes(3, 3)) == []
