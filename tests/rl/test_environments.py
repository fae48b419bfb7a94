import subprocess
import sys
import warnings
from functools import partial

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.utils import parallel_to_aec

from gridclaim import Boxes, Flood, IllegalMoveError, MalformedMoveError, SetupError
from gridclaim.rl import BoxesEnv, CubeEnv, DotsEnv, FloodEnv

with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # It imports its own old names.
    from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test

# PettingZoo gives this advice for its own masked layout too, and spares its own games by their names.
pytestmark = [
    pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be"),
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
]

KEEP, UP, RIGHT, DOWN, LEFT = range(5)


@pytest.mark.parametrize("game", [DotsEnv, BoxesEnv])
@pytest.mark.parametrize("settings", [{}, {"rows": 2, "cols": 3, "players": 3, "points": True}])
def test_dots_and_boxes_pass_pettingzoos_tests(game, settings):
    api_test(game(**settings), num_cycles=200)
    seed_test(partial(game, **settings), num_cycles=100)


@pytest.mark.parametrize("sides", [1, 3, 4])
def test_the_cube_passes_pettingzoos_tests(sides):
    make = partial(CubeEnv, sides, ticks=60)
    parallel_api_test(make(), num_cycles=100)
    parallel_seed_test(make)
    api_test(parallel_to_aec(make()), num_cycles=100)


@pytest.mark.parametrize(
    "settings", [{}, {"rows": 3, "cols": 5, "colors": 12, "start": "center", "shaping": 2}]
)
def test_flood_passes_gymnasiums_tests(settings):
    check_env(gymnasium.make("gridclaim/Flood-v0", **settings).unwrapped)


@pytest.mark.parametrize("game", [DotsEnv, BoxesEnv])
@pytest.mark.parametrize("players", [2, 4])
def test_returns_are_a_players_points_less_the_mean_of_the_others(game, players):
    env = game(3, 4, players=players, points=True)
    env.reset(seed=5)
    returns, rng = dict.fromkeys(env.agents, 0), np.random.default_rng(1)
    for agent in env.agent_iter():
        seen, reward, is_over, _, _ = env.last()
        returns[agent] += reward
        free = np.flatnonzero(seen["action_mask"])
        assert list(free) == env.position.free_sites()
        env.step(None if is_over else rng.choice(free))
    scores = env.position.scores
    assert sum(scores) == sum(Boxes(3, 4).with_random_points(seed=5).points)
    assert list(returns.values()) == pytest.approx(
        [own - (sum(scores) - own) / (players - 1) for own in scores]
    )


def test_boxes_are_observed_from_each_players_side():
    env = BoxesEnv(1, 2, render_mode="ansi")
    env.reset()
    for edge in (0, 2, 4, 5):
        env.step(edge)
    assert (env.render(), env.agent_selection) == (".-. .\n|1|\n.-. .", "player_1")
    mover, waiter = env.observe("player_1"), env.observe("player_0")
    assert mover["observation"][..., 0].tolist() == [[0, 0, 0, 1, 0], [0, 0, 0, 0, 1], [0, 0, 0, 1, 0]]
    assert mover["observation"][1, 1::2].tolist() == [[0, 0, 0, 1, 1, 0], [0, 0, 1, 0.25, 0, 0]]
    assert waiter["observation"][1, 1].tolist() == [0, 0, 0, 1, 0, 1]
    assert not waiter["action_mask"].any()


@pytest.mark.parametrize(
    ("action", "error"), [(0, IllegalMoveError), (-1, MalformedMoveError), (1.0, MalformedMoveError)]
)
def test_a_bad_action_changes_nothing(action, error):
    env = DotsEnv(1, 1)
    env.reset()
    env.step(np.array(0))
    with pytest.raises(error):
        env.step(action)
    assert (env.position.taken, env.agent_selection) == (1, "player_1")


def test_a_loop_on_the_cube_earns_its_land():
    env = CubeEnv(render_mode="ansi")
    env.reset()
    rewards = []
    for steer in (UP, UP, RIGHT, DOWN):
        seen, reward, *_, infos = env.step({"player_0": steer})
        rewards.append(tuple(reward.values()))
    assert rewards == [(0, 0), (0, 0), (0, 0), (2, -2)]
    assert infos["player_0"]["score"] == seen["player_0"]["observation"][..., 0].sum() == 11
    assert (seen["player_0"]["observation"][..., :6] == seen["player_1"]["observation"][..., 6:12]).all()
    assert seen["player_0"]["action_mask"].tolist() == [1, 0, 1, 1, 1]
    assert [row[5:10] for row in env.render().splitlines()[20:24]] == ["..aa.", ".aaA.", ".aaa.", ".aaa."]


def test_the_unfolded_cube_keeps_a_path_over_the_front_and_top_unbroken():
    env = CubeEnv()
    env.reset()
    heads = []
    for steer in [RIGHT] * 12 + [UP] * 12:
        seen = env.step({"player_0": steer, "player_1": DOWN})[0]["player_0"]["observation"]
        heads.append(np.argwhere(seen[..., 2])[0])
    assert np.diff(heads, axis=0).tolist() == [[0, 1]] * 11 + [[-1, 0]] * 12


def test_a_flood_seed_is_the_games_own_board_and_later_episodes_differ():
    env = FloodEnv(5, 6, 4)
    seen, info = env.reset(seed=7)
    board = Flood.random(5, 6, 4, seed=7)
    assert seen[..., :4].argmax(axis=2).astype(np.uint8).tobytes() == board.cells
    assert set(np.flatnonzero(seen[..., 4])) == board.zone
    assert np.flatnonzero(info["action_mask"] == 0).tolist() == [board.cells[0]]
    env.reset()
    assert env.position != board


def test_flood_rewards_count_the_moves_and_the_share_captured():
    env = FloodEnv(5, 5, 3, shaping=10, max_moves=99)
    env.reset(seed=1)
    open_share, total, is_over, moves = 1 - len(env.position.zone) / 25, 0, False, 0
    while not is_over:
        _, reward, is_over, is_cut_short, _ = env.step(moves % 3)
        total, moves = total + reward, moves + 1
    assert (total, is_cut_short) == (pytest.approx(10 * open_share - moves), False)


def test_wasted_moves_end_in_truncation():
    env = FloodEnv(max_moves=2)
    env.reset(seed=1)
    assert [env.step(env.position.cells[0])[1:4] for _ in range(2)] == [(-1, False, False), (-1, False, True)]


@pytest.mark.parametrize(
    "make", [partial(FloodEnv, 0), partial(DotsEnv, players=9), partial(CubeEnv, render_mode="3d")]
)
def test_bad_settings_are_refused(make):
    with pytest.raises(SetupError):
        make()


def test_without_the_extra_the_error_says_how_to_install_it():
    code = "import sys; sys.modules['pettingzoo'] = None; import gridclaim.rl"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "gridclaim.rl needs the rl extra" in result.stderr


def test_a_numpy_seed_names_the_same_board():
    boards = []
    for seed in (3, np.int64(3)):
        environment = BoxesEnv(2, 2, points=True)
        environment.reset(seed=seed)
        boards.append(environment.position)
    assert boards[0] == boards[1]
