"""What every game must do. A new game adds one line to GAMES, and may skip nothing."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gridclaim import Boxes, Dots, Flood, IllegalMoveError, Match, MoveError
from gridclaim.core.cube import Cube, CubeSetup
from gridclaim.core.flood import STARTS

seeds = st.integers(0, 2**64 - 1)


def claims(game):
    plain = st.builds(game, st.integers(1, 4), st.integers(1, 4), players=st.integers(2, 4))
    return plain | st.builds(lambda start, seed: start.with_random_points(seed=seed), plain, seeds)


GAMES = {
    "flood": st.builds(
        Flood.random,
        st.integers(1, 6),
        st.integers(2, 6),
        st.integers(2, 12),
        seed=seeds,
        start=st.sampled_from(STARTS),
    ),
    "dots": claims(Dots),
    "boxes": claims(Boxes),
    "cube": st.builds(
        Cube,
        st.builds(
            CubeSetup,
            st.sampled_from([1, 3, 4]),
            size=st.integers(6, 9),
            ticks=st.integers(1, 60),
            away=st.integers(1, 5),
        ),
    ),
}
MOST_MOVES = 5000


def for_every_game(test):
    return pytest.mark.parametrize("game", GAMES)(settings(max_examples=40)(given(data=st.data())(test)))


def played_out(game, data):
    match, chance = Match(data.draw(GAMES[game])), random.Random(data.draw(seeds))
    while not match.state.is_over and len(match.moves) < MOST_MOVES:
        match.play(chance.choice(match.state.legal_moves()))
    return match


def midway(game, data):
    match = played_out(game, data)
    match.go_to(data.draw(st.integers(0, len(match.moves))))
    return match


@for_every_game
def test_legal_play_ends_with_an_outcome(game, data):
    *before, end = played_out(game, data).states
    assert end.is_over
    assert end.legal_moves() == []
    assert set(end.outcome.leaders) <= set(range(end.players))
    assert before
    assert all(state.outcome is None and state.turn in (None, *range(state.players)) for state in before)


@for_every_game
def test_nothing_can_be_played_after_the_end(game, data):
    match = played_out(game, data)
    with pytest.raises(IllegalMoveError, match="over"):
        match.play(match.moves[-1])


@for_every_game
def test_every_legal_move_plays_and_leaves_the_old_state_alone(game, data):
    match = midway(game, data)
    before = repr(match.state)
    for move in match.state.legal_moves():
        assert match.state.spell(f" {move.upper()} ") == move
        assert match.state.play(move) != match.state
    assert repr(match.state) == before


@for_every_game
def test_undo_restores_each_state_and_redo_returns(game, data):
    match = played_out(game, data)
    fresh = [match.start]
    for move in match.moves:
        fresh.append(fresh[-1].play(move))
    assert [match.undo() for _ in match.moves] == fresh[-2::-1]
    assert [match.redo() for _ in match.undone] == fresh[1:]
    assert match.restart() == fresh[0]


@for_every_game
def test_records_round_trip(game, data):
    match = midway(game, data)
    match.clock.pause()
    copy = Match.from_json(match.to_json())
    assert (copy.states, copy.moves, copy.undone, copy.seats) == (
        match.states,
        match.moves,
        match.undone,
        match.seats,
    )
    assert copy.to_json() == match.to_json()


@for_every_game
def test_a_refused_move_changes_nothing(game, data):
    match = midway(game, data)
    match.clock.pause()
    state, record = match.state, match.to_json()
    stale = [move for move in (*match.moves, *match.start.legal_moves()) if move not in state.legal_moves()]
    for move in ["", "zz99", "a1-a1", "\x1b[2J", data.draw(st.text(min_size=30)) + "?", *stale]:
        with pytest.raises(MoveError) as refusal:
            match.play(move)
        assert str(refusal.value).isprintable()
    assert (match.state, match.to_json()) == (state, record)
