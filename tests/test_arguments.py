"""The public API takes what is natural, keeps it as plain Python values, and names the cause of a refusal."""

import pickle
import threading
from dataclasses import replace

import numpy as np
import pytest
from support import after

from gridclaim import (
    Boxes,
    Dots,
    Flood,
    FormatError,
    IllegalMoveError,
    MalformedMoveError,
    Match,
    Outcome,
    Seat,
    SetupError,
    choose_move,
    format_position,
    parse_position,
    solve,
)
from gridclaim.core.cube import Cube, CubeSetup, Direction, GameLogic, Player, Side

BOXES = Boxes(2, 2)
FLOOD = Flood.from_rows(["12", "23"])
CUBE = Cube(CubeSetup(1))


class Index:
    """An integer of some other library, with no arithmetic, equality or text of its own."""

    def __init__(self, number):
        self._number = number

    def __index__(self):
        return self._number


def played_match(n):
    match = Match(BOXES, [Seat(level=n(2))])
    for site in (0, 1, 2):
        match.play(n(site))
    return match.go_to(n(2)), match.last_turn(n(1)), match.seats, match.moves


def steered_cube(n):
    game = GameLogic(n(4), size=n(20), ticks=n(9), away=n(2))
    game.start(Player(n(3), n(17), n(18), n(1)))
    game.steer(n(0), n(2))
    game.tick()
    return game.state, game.get_pixel(n(3), n(17), n(17), n(0))


@pytest.mark.parametrize("integer", [np.int64, np.int8, np.uint8, np.array, Index])
@pytest.mark.parametrize(
    "call",
    [
        lambda n: Boxes(n(20), n(20), players=n(3), turn=n(1), taken=n(1)).play(n(70)),
        lambda n: Dots(1, 2, points=[n(3), n(9)], taken=n(1), selected=[n(1), n(0)]),
        lambda n: BOXES.with_random_points(seed=n(1)).worth(n(3)),
        lambda n: Boxes(6, 6).play(70).site_owner(n(70)),
        lambda n: Boxes(6, 6).play(70).is_taken(n(70)),
        lambda n: after(Boxes(9, 9), [70, 79, 167]).closed_by(n(127)),
        lambda n: Boxes(9, 9, captured=(0, 1 << 70)).region_owner(n(70)),
        lambda n: Flood.random(n(20), n(20), n(4), seed=n(1), start=(n(19), n(19))),
        lambda n: Flood(n(1), n(2), [n(1), n(0)], [n(7), n(8)], n(1)),
        lambda n: Flood.from_rows([[n(1), n(2)], [n(2), n(3)]]).play(n(2)),
        lambda n: choose_move(BOXES, n(2), seed=n(5)),
        lambda n: solve(FLOOD, memory_mb=n(64)),
        lambda n: CUBE.tick([n(1), None]),
        played_match,
        steered_cube,
    ],
)
def test_any_integer_does_what_an_int_does_and_is_kept_as_one(call, integer):
    assert repr(call(integer)) == repr(call(int))


def test_a_site_may_be_named_wherever_it_may_be_numbered():
    board = after(BOXES, "a1-b1 a2-b2 a1-a2")
    assert (board.is_taken("B1-A1"), board.is_taken("b1-b2")) == (True, False)
    assert (board.site_owner("a2-b2"), board.closed_by("b1-b2")) == (1, [0])


@pytest.mark.parametrize("points", [np.arange(1, 7), np.arange(1, 7).reshape(2, 3), [[1, 2, 3], [4, 5, 6]]])
def test_points_come_flat_or_in_rows(points):
    assert repr(Boxes(2, 3, points=points).points) == "(1, 2, 3, 4, 5, 6)"


@pytest.mark.parametrize(
    "rows",
    [[[1, 2], [2, 3]], np.array([[1, 2], [2, 3]]), np.array([["1", "2"], ["2", "3"]]), iter(["12", "23"])],
)
def test_rows_may_hold_numbers_or_be_an_array(rows):
    assert repr(Flood.from_rows(rows)) == repr(FLOOD)


def test_a_start_is_a_name_a_row_and_column_or_an_index():
    assert {Flood.random(3, 4, 3, seed=1, start=start).start for start in ("c2", (1, 2), 6)} == {6}


def test_a_seat_may_be_just_a_name():
    assert [seat.name for seat in Match(BOXES, ["Ann", Seat("Bob", level=1)]).seats] == ["Ann", "Bob"]


def test_sides_and_directions_may_be_named():
    assert repr(Player("top", 3, 3, "Left")) == repr(Player(Side.TOP, 3, 3, Direction.LEFT))
    assert CUBE.tick(["left", None]) == CUBE.play("L.")


@pytest.mark.parametrize(
    "state", [after(Dots(1, 2, points=(3, 9)), "a1 b1 a2 b2"), FLOOD.play("2"), CUBE.play("L.")]
)
def test_a_played_state_is_one_that_the_constructor_would_make(state):
    assert vars(replace(state)).items() <= vars(state).items()


def test_equal_cubes_hash_equally():
    moves = "U. U. R. D."
    cube = after(CUBE, moves)
    backwards = [replace(runner, land=dict(reversed(runner.land.items()))) for runner in cube.runners]
    twins = {cube, after(CUBE, moves), replace(cube, runners=backwards), pickle.loads(pickle.dumps(cube))}
    assert twins == {cube}
    assert len({CUBE, CUBE.play(".."), CUBE.play("U."), CUBE.play("L.")}) == 3


REFUSALS = {
    SetupError: [
        (lambda: Boxes(True, 2), "rows must be a whole number"),
        (lambda: Boxes(2, np.True_), "columns must be a whole number"),
        (lambda: Boxes(2, 2, points=True), "with_random_points"),
        (lambda: Boxes(2, 2, points=5), "points must be a list"),
        (lambda: Boxes(2, 2, points={1, 2, 3, 4}), "points must be a list"),
        (lambda: Boxes(2, 2, points=[1, True, 1, 1]), "not True"),
        (lambda: Boxes(2, 3, points=[[1, 2], [3, 4], [5, 6]]), "must be 2x3"),
        (lambda: Boxes(2, 2, taken=[0, 1]), "taken has a bit for each"),
        (lambda: Boxes(2, 2, captured=(16, 0)), "only 4 squares"),
        (lambda: BOXES.worth(-1), "from 0 to 3"),
        (lambda: BOXES.region_owner(4), "from 0 to 3"),
        (lambda: Flood.from_rows("122"), "the rows must be a list"),
        (lambda: Flood.from_rows([1, 2, 2]), "row 1 must be a list"),
        (lambda: Flood.from_rows([b"12"]), "row 1 must be a list"),
        (lambda: Flood.from_rows([[1.0, 2.0]]), "1.0 cannot name a colour"),
        (lambda: Flood.from_rows([[[1], [2]]]), "cannot name a colour"),
        (lambda: Flood.random(3, 3, 3, seed=1, start=(1, 3)), "column must be .* 0 to 2"),
        (lambda: Flood.random(3, 3, 3, seed=1, start=None), "the starting cell"),
        (lambda: Flood(1, 2, "12", ("1", "2")), "cells must be a list"),
        (lambda: Match("boxes:2x2"), "parse_position"),
        (lambda: Match(Boxes), "a game's state"),
        (lambda: Match(BOXES, "Al"), "the seats must be a list"),
        (lambda: Match(BOXES, [1, 2]), "name must be text"),
        (lambda: Match(FLOOD, challenge="hard"), "the challenge"),
        (lambda: Seat("Ann", 3), "colour must be text"),
        (lambda: Outcome.of_scores([], "over"), "at least one score"),
        (lambda: format_position(CUBE), "only a board"),
        (lambda: solve(Match(BOXES)), r"pass its \.state"),
        (lambda: solve(BOXES, seconds="1"), "must be a number"),
        (lambda: solve(BOXES, stop=threading.Event()), "gridclaim.Stop"),
        (lambda: solve(BOXES, fast=True), "fast is for Flood-It"),
        (lambda: solve(FLOOD, all_moves=True), "for Dots and Boxes"),
        (lambda: choose_move(BOXES, 8, seconds=None), "must be a number"),
        (lambda: Cube(4), "CubeSetup"),
        (lambda: Cube(CUBE.setup, (1, 2)), "the runners"),
        (lambda: CubeSetup(starts=[(1, 3, 3), (1, 9, 9)]), "must be a Player"),
        (lambda: Player(Direction.UP, 3, 3), "is not a Side"),
        (lambda: GameLogic().get_pixel(Direction.LEFT, 1, 1, 0), "not in play"),
    ],
    MalformedMoveError: [
        (lambda: BOXES.play(True), "not an edge"),
        (lambda: BOXES.play(1.0), "not an edge"),
        (lambda: BOXES.is_taken(99), "no site 99"),
        (lambda: BOXES.site_owner(-1), "no site -1"),
        (lambda: BOXES.closed_by(-1), "no site -1"),
        (lambda: FLOOD.play(0), "not a colour here"),
        (lambda: CUBE.tick([Direction.UP]), "for each player"),
        (lambda: CUBE.tick([7, None]), "not a Direction"),
        (lambda: GameLogic().steer(0, Side.LEFT), "not a Direction"),
        (lambda: GameLogic().steer(0, True), "not a Direction"),
    ],
    IllegalMoveError: [
        (lambda: Match(BOXES).go_to("0"), "cannot go to '0'"),
        (lambda: Match(BOXES).last_turn(-1), "cannot go to -1"),
    ],
    FormatError: [
        (lambda: parse_position(None), "not a position"),
        (lambda: Match.from_json({}), "must be text"),
        (lambda: Match.from_record("{}"), "must be a dictionary"),
    ],
}


@pytest.mark.parametrize(
    ("error", "call", "words"), [(error, *case) for error, cases in REFUSALS.items() for case in cases]
)
def test_a_mistake_raises_our_own_error_with_its_cause(error, call, words):
    with pytest.raises(error, match=words):
        call()
