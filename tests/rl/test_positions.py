"""Episodes that start from a position, and positions as observations."""

from functools import partial

import numpy as np
import pytest
from support import after

from gridclaim import Boxes, Dots, Flood, SetupError, symmetries
from gridclaim.core.cube import Cube, CubeSetup
from gridclaim.rl import BoxesBatch, BoxesEnv, BoxesVersusEnv, CubeEnv, DotsEnv, FloodEnv, observe

BOXES = after(Boxes(2, 2), [0, 2, 6, 7, 1])
FLOOD = Flood.from_rows(["123", "312"], start="b2")
CUBE = after(Cube(CubeSetup(1, ticks=20)), "UD UD U.")
STARTS = [
    (partial(BoxesEnv, 2, 2), BOXES),
    (partial(DotsEnv, 2, 2, players=3), after(Dots(2, 2, players=3), [0, 1])),
    (partial(BoxesVersusEnv, 2, 2, first="agent"), BOXES),
    (partial(FloodEnv, 2, 3, 3), FLOOD),
    (partial(CubeEnv, 1), CUBE),
]


@pytest.mark.parametrize(("make", "position"), STARTS)
def test_an_episode_starts_from_the_position_and_the_next_as_usual(make, position):
    env, fresh = make(), make()
    env.reset(options={"position": position})
    assert env.position == position
    env.reset(seed=1)
    fresh.reset(seed=1)
    assert env.position == fresh.position != position


@pytest.mark.parametrize("make", [*(make for make, _ in STARTS), partial(BoxesBatch, 2)])
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"positon": BOXES}, "not 'positon'"),
        ({"options": 2}, "not 'options'"),
        ("boxes:2x2", "a dictionary"),
        ({"position": 3}, "the position must be"),
    ],
)
def test_unknown_options_are_refused(make, options, words):
    with pytest.raises(SetupError, match=words):
        make().reset(options=options)


@pytest.mark.parametrize(
    ("env", "position", "words"),
    [
        (BoxesEnv(), BOXES, "is 5x5, but the position is 2x2"),
        (DotsEnv(2, 2), BOXES, "one of dots"),
        (BoxesEnv(2, 2, players=3), BOXES, "3 players"),
        (BoxesEnv(1, 1), "boxes:1x1:1111", "finished"),
        (FloodEnv(2, 3, 2), FLOOD, "2 colours"),
        (CubeEnv(), CUBE, "sides=4"),
    ],
)
def test_a_position_that_does_not_fit_is_refused(env, position, words):
    with pytest.raises(SetupError, match=words):
        env.reset(options={"position": position})


def test_text_is_made_to_fit():
    dots, flood = DotsEnv(1, 1, players=3), FloodEnv(1, 2, 3)
    dots.reset(options={"position": "dots:1x1:1000"})
    assert dots.position == Dots(1, 1, players=3, taken=1)
    for text, action in (("flood:1x2:13", 2), ("flood:1x2:ab", 1)):
        assert flood.reset(options={"position": text})[0] in flood.observation_space
        assert flood.step(action)[2]


def test_observe_shows_what_the_environments_show():
    boxes, options = BoxesEnv(2, 2), {"position": BOXES}
    boxes.reset(options=options)
    np.testing.assert_equal(observe(BOXES), boxes.observe(boxes.agent_selection))
    np.testing.assert_equal(observe(BOXES, 1), boxes.observe("player_1"))
    planes, info = FloodEnv(2, 3, 3).reset(options={"position": FLOOD})
    np.testing.assert_equal(observe(FLOOD), {"observation": planes, "action_mask": info["action_mask"]})
    np.testing.assert_equal(observe(CUBE, 1), CubeEnv(1).reset(options={"position": CUBE})[0]["player_1"])


def test_the_symmetries_of_a_position_are_those_of_its_planes():
    position = after(Boxes(3, 3).with_random_points(seed=1), [0, 3, 12, 13, 7])
    planes = observe(position)["observation"]
    turned = [np.rot90(each, turns) for each in (planes, planes[::-1]) for turns in range(4)]
    images = [observe(image)["observation"] for image, _ in symmetries(position)]
    assert sorted(each.tobytes() for each in images) == sorted(each.tobytes() for each in turned)
