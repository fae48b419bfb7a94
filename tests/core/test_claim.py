import random

import pyspiel
import pytest
from support import after

from gridclaim import Boxes, Dots, IllegalMoveError, MalformedMoveError, SetupError


def test_turns_go_round_all_players():
    assert [after(Dots(3, 3, players=3), ["a1", "c1", "a3", "c3"][:count]).turn for count in range(5)] == [
        0,
        1,
        2,
        0,
        1,
    ]


def test_the_fourth_corner_captures_and_moves_again():
    state = after(Dots(1, 2), "a1 b1 a2 b2")
    assert (state.scores, state.turn, state.region_owner(0), state.region_owner(1)) == ((0, 1), 1, 1, None)


def test_one_dot_can_capture_four_squares():
    state = after(Dots(2, 2), "a1 b1 c1 a2 c2 a3 b3 c3 b2")
    assert (state.scores, state.outcome.winner) == ((4, 0), 0)


def test_a_line_joins_neighbours_whoever_selected_them():
    assert after(Dots(1, 2), "a1 b1 b2").lines() == [(0, 1), (1, 4)]


def test_no_line_joins_the_end_of_a_row_to_the_next():
    assert after(Dots(1, 2), "c1 a2").lines() == []


def test_squares_are_worth_their_points():
    assert after(Dots(1, 2, points=(3, 9)), "a1 b1 a2 b2 c1 c2").scores == (9, 3)


def test_equal_scores_are_a_tie():
    outcome = after(Dots(1, 2), "a1 b1 a2 b2 c1 c2").outcome
    assert (outcome.winner, outcome.leaders) == (None, (0, 1))


def test_sites_have_the_documented_names():
    assert (Dots(5, 5).spell(13), Boxes(5, 5).spell(11), Dots(1, 30).spell(27)) == ("b3", "b3-c3", "ab1")


@pytest.mark.parametrize("typed", ["c3-b3", "B3-C3", " b3 - c3 ", "b3c3", "b3 c3"])
def test_an_edge_can_be_typed_in_several_ways(typed):
    assert Boxes(5, 5).spell(typed) == "b3-c3"


@pytest.mark.parametrize(
    ("state", "move", "cause"),
    [
        (Dots(2, 2), "d1", "off the board, which runs from a1 to c3"),
        (Dots(2, 2), "a0", "off the board"),
        (Dots(2, 2), "a1-b1", "not a dot"),
        (Dots(2, 2), 9, "no site 9"),
        (Dots(2, 2), -1, "no site -1"),
        (Boxes(2, 2), "a1", "not an edge"),
        (Boxes(2, 2), "a1-b2", "not neighbours"),
    ],
)
def test_text_that_names_no_site_is_malformed(state, move, cause):
    with pytest.raises(MalformedMoveError, match=cause):
        state.play(move)


def test_a_taken_site_is_illegal():
    with pytest.raises(IllegalMoveError, match="a1 is already taken"):
        after(Dots(2, 2), "a1 a1")


@pytest.mark.parametrize(
    "options",
    [
        {"rows": 0},
        {"cols": 51},
        {"players": 1},
        {"players": 5},
        {"points": (1,)},
        {"points": (0, 1)},
        {"taken": -1},
        {"turn": 2},
    ],
)
def test_a_wrong_setup_is_refused(options):
    with pytest.raises(SetupError):
        Dots(**{"rows": 1, "cols": 2} | options)


def test_repr_rebuilds_the_position():
    state = after(Boxes(1, 2, points=(2, 3)), "a1-b1 a1-a2 a2-b2 b1-b2")
    assert eval(repr(state)) == state != Dots(1, 2)


def test_boxes_agrees_with_openspiel_over_a_thousand_games():
    chance = random.Random(0)
    for _ in range(1000):
        rows, cols = chance.randint(1, 6), chance.randint(1, 6)
        theirs = pyspiel.load_game(
            f"dots_and_boxes(num_rows={rows},num_cols={cols},utility_margin=True)"
        ).new_initial_state()
        ours = Boxes(rows, cols)
        while not theirs.is_terminal():
            assert (ours.turn, ours.free_sites()) == (theirs.current_player(), theirs.legal_actions())
            site = chance.choice(ours.free_sites())
            theirs.apply_action(site)
            ours = ours.play(ours.spell(site))
        assert ours.is_over
        assert ours.scores[0] - ours.scores[1] == theirs.returns()[0]
