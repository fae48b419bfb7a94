import numpy as np
import pytest
from support import after

from gridclaim import Boxes, IllegalMoveError, MalformedMoveError, SetupError, parse_position
from gridclaim.rl import BoxesBatch, BoxesEnv, DotsBatch, DotsEnv, observe


@pytest.mark.parametrize(("batched", "single"), [(BoxesBatch, BoxesEnv), (DotsBatch, DotsEnv)])
@pytest.mark.parametrize("settings", [{}, {"players": 4, "points": True}, {"points": range(1, 7)}])
def test_each_game_of_a_batch_goes_as_it_would_alone(batched, single, settings):
    batch, envs = batched(5, 2, 3, **settings), [single(2, 3, **settings) for _ in range(5)]
    seen, boards = batch.reset(seed=1), set()
    for _ in range(2):
        for game, env in enumerate(envs):
            env.reset(options={"position": batch.position(game)})
            boards.add(env.position)
        while not envs[0].position.is_over:
            for game, env in enumerate(envs):
                alone = env.observe(env.agent_selection)
                assert np.array_equal(seen.observation[game], alone["observation"])
                assert np.array_equal(seen.action_mask[game], alone["action_mask"])
                assert (seen.turn[game], batch.position(game)) == (env.position.turn, env.position)
            seen = batch.step(actions := batch.random_actions())
            for game, env in enumerate(envs):
                env.step(actions[game])
                assert seen.rewards[game] == pytest.approx(list(env.rewards.values()))
                assert tuple(seen.scores[game]) == env.position.scores
                assert seen.terminated[game] == env.position.is_over
    assert len(boards) == (10 if settings.get("points") is True else 1)
    assert not any(board.taken for board in boards)


def test_games_go_back_to_their_own_starts_at_their_own_times():
    starts = [after(Boxes(1, 2), [0, 2, 4, 5, 1, 3]), parse_position("boxes:1x2:1010110:39")]
    batch = BoxesBatch(2, 1, 2, points=True)
    first = batch.reset(options={"position": starts})
    assert np.array_equal(first.observation, [observe(start)["observation"] for start in starts])
    steps = [batch.step(batch.random_actions()) for _ in range(3)]
    assert [step.terminated.tolist() for step in steps] == [[True, False], [True, False], [True, True]]
    assert [batch.position(game) for game in (0, 1)] == starts
    assert np.array_equal(steps[-1].observation, first.observation)


def test_a_seed_repeats_random_play_which_favours_no_site():
    batch = BoxesBatch(6000, 1, 1)
    draws = []
    for _ in range(2):
        batch.reset(seed=1, options={"position": "boxes:1x1:0100"})
        draws.append(batch.random_actions())
    assert np.array_equal(*draws)
    assert np.bincount(draws[0]) == pytest.approx([2000, 0, 2000, 2000], rel=0.06)


def test_what_a_step_returns_is_not_changed_by_the_next():
    batch = DotsBatch(3, 1, 1)
    first = batch.reset()
    kept = [each.copy() for each in first]
    for site in range(3):
        batch.step([site] * 3)
    assert all(map(np.array_equal, first, kept))


@pytest.mark.parametrize(
    ("actions", "error", "words"),
    [
        ([1, 0], IllegalMoveError, "game 1: a1-b1 is already taken"),
        ([1, 12], MalformedMoveError, "game 1: there is no site 12"),
        ([-1, 1], MalformedMoveError, "game 0: there is no site -1"),
        (np.array([1, 2**64 - 1], np.uint64), MalformedMoveError, "game 1: there is no site"),
        *(
            (actions, MalformedMoveError, "2 whole numbers")
            for actions in ([1], [1.0, 2.0], [True, True], [[1], [2, 3]], None)
        ),
    ],
)
def test_a_bad_action_changes_no_game(actions, error, words):
    batch = BoxesBatch(2, 2, 2)
    batch.reset()
    batch.step(np.zeros(2, np.uint8))
    with pytest.raises(error, match=words):
        batch.step(actions)
    assert batch.position(0) == batch.position(1) == Boxes(2, 2).play(0)


def test_bad_settings_are_refused():
    with pytest.raises(SetupError, match="number of games"):
        BoxesBatch(0)
    with pytest.raises(SetupError, match="2 games need as many positions, not 1"):
        BoxesBatch(2).reset(options={"position": [Boxes(5, 5)]})
    with pytest.raises(IllegalMoveError, match="reset"):
        BoxesBatch(1).step([0])
