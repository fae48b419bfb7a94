import random

import pytest
from support import after

from gridclaim import Flood, IllegalMoveError, MalformedMoveError, SetupError
from gridclaim.core.rng import Rng


def board(text, **options):
    return Flood.from_rows(text.split(), **options)


def test_cells_touch_by_edges_and_never_by_corners():
    assert board("112 121 211").zone == {0, 1, 3}


def test_a_zone_does_not_wrap_from_one_row_to_the_next():
    assert board("221 122", start="top-right").zone == {2}
    assert board("221 122", start="bottom-left").zone == {3}


def test_a_move_recolours_the_zone_and_absorbs_what_touches_it():
    state = after(board("122 332 213"), "2")
    assert (str(state), state.zone) == ("222\n332\n213", {0, 1, 2, 5})


def test_a_colour_that_gains_nothing_is_legal():
    start = board("123")
    assert start.gain("3") == set()
    assert str(start.play("3")) == "323"


def test_the_present_colour_is_refused():
    with pytest.raises(IllegalMoveError, match="already has colour 1"):
        board("123").play("1")


def test_an_unknown_colour_lists_the_known_ones():
    with pytest.raises(MalformedMoveError, match="choose from 1 2 3"):
        board("123").play("7")


@pytest.mark.parametrize(
    ("start", "cell"),
    [("top-right", 3), ("Bottom Left", 8), ("bottom-right", 11), ("center", 6), ("centre", 6), ("b3", 9)],
)
def test_the_zone_can_start_elsewhere(start, cell):
    assert board("1234 5678 9abc", start=start).zone == {cell}


def test_colours_can_be_words():
    state = Flood.from_rows([["red", "blue"]]).play("BLUE")
    assert (state.is_over, str(state)) == (True, "blue blue")


def test_the_generator_is_splitmix64():
    generator = Rng(1234567)
    assert [generator.next(), generator.next()] == [6457827717110365317, 3203168211198807973]


def test_a_seed_gives_the_same_board_for_good():
    assert str(Flood.random(3, 4, 6, seed=1)) == "4563\n3564\n2534"


def test_a_new_board_is_never_solved():
    assert not any(Flood.random(1, 2, 2, seed=seed).is_over for seed in range(200))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((0, 5, 6), "rows"),
        ((5, 65, 6), "columns"),
        ((5, 5, 1), "colours"),
        ((5, 5, 36), "colours"),
        ((1, 1, 2), "two cells"),
        ((2.5, 5, 6), "rows"),
    ],
)
def test_a_wrong_setup_names_its_cause(arguments, cause):
    with pytest.raises(SetupError, match=cause):
        Flood.random(*arguments, seed=0)


@pytest.mark.parametrize("rows", [["a\x1b"], ["ab|"], ["ab'"], ["aA"], ["12", "1"], [], [["x" * 99]]])
def test_rows_that_make_no_board_are_refused(rows):
    with pytest.raises(SetupError):
        Flood.from_rows(rows)


def test_repr_rebuilds_the_position():
    state = Flood.random(4, 5, 3, seed=2, start="center")
    assert eval(repr(state)) == state


def zone_by_plain_search(state):
    zone, todo = set(), [divmod(state.start, state.cols)]
    while todo:
        row, col = todo.pop()
        cell = row * state.cols + col
        if (
            0 <= row < state.rows
            and 0 <= col < state.cols
            and cell not in zone
            and state.cells[cell] == state.cells[state.start]
        ):
            zone.add(cell)
            todo += [(row + 1, col), (row - 1, col), (row, col + 1), (row, col - 1)]
    return zone


def test_the_zone_matches_a_plain_search_through_whole_games():
    chance = random.Random(1)
    for seed in range(100):
        state = Flood.random(chance.randint(1, 7), chance.randint(2, 7), 4, seed=seed, start="center")
        while not state.is_over:
            move, zone = chance.choice(state.legal_moves()), state.zone
            gain, state = state.gain(move), state.play(move)
            assert state.zone == zone | gain == zone_by_plain_search(state)
