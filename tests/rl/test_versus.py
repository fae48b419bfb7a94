import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

from gridclaim import IllegalMoveError, SetupError, solve
from gridclaim.rl import BoxesVersusEnv, DotsVersusEnv


@pytest.mark.parametrize("game", ["Dots", "Boxes"])
@pytest.mark.parametrize("settings", [{}, {"rows": 2, "cols": 3, "points": True, "level": 1}])
def test_it_passes_gymnasiums_tests(game, settings):
    check_env(gymnasium.make(f"gridclaim/{game}Versus-v0", **settings).unwrapped)


@pytest.mark.parametrize("game", [DotsVersusEnv, BoxesVersusEnv])
@pytest.mark.parametrize(("first", "seat"), [("agent", 0), ("opponent", 1)])
def test_the_return_is_the_final_margin(game, first, seat):
    env = game(3, 3, first=first, points=True)
    _, info = env.reset(seed=1)
    total, is_over = 0, False
    while not is_over:
        assert env.position.turn == info["player"] == seat
        _, reward, is_over, _, info = env.step(env.action_space.sample(info["action_mask"]))
        total += reward
    scores = env.position.scores
    assert (env.position.is_over, total, info["lead"]) == (True, scores[seat] - scores[1 - seat], total)


def test_perfect_play_against_the_top_level_earns_the_value():
    env = BoxesVersusEnv(2, 2, level=8, seconds=30, first="agent")
    env.reset(seed=1)
    value, total = solve(env.position).value, 0
    while not env.position.is_over:
        total += env.step(solve(env.position).best)[1]
    assert total == value == 2


def test_either_side_may_start_by_default():
    assert {BoxesVersusEnv().reset(seed=seed)[1]["player"] for seed in range(10)} == {0, 1}


def test_a_taken_site_forfeits_the_open_squares():
    env = DotsVersusEnv(1, 2)
    env.reset(options={"position": "dots:1x2:110110:39"})
    _, reward, is_over, _, info = env.step(0)
    assert (reward, is_over, info["illegal"]) == (-9, True, True)
    with pytest.raises(IllegalMoveError, match="reset"):
        env.step(2)


@pytest.mark.parametrize("settings", [{"level": 9}, {"first": "me"}, {"seconds": -1}, {"seconds": None}])
def test_bad_settings_are_refused(settings):
    with pytest.raises(SetupError, match=next(iter(settings))):
        BoxesVersusEnv(**settings)
