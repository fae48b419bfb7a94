from hypothesis import given, settings
from hypothesis import strategies as st

from gridclaim.core.cube import Cube, CubeSetup, Direction, Side
from gridclaim.core.cube.surface import surface
from gridclaim.engines.cube import CubePlayer

SIDES = st.sampled_from([1, 3, 4])
# Runs of one key draw loops; single random keys only scribble.
STEERS = st.lists(st.tuples(st.sampled_from(Direction), st.integers(1, 5)), min_size=25, max_size=40).map(
    lambda runs: [step for key, length in runs for step in (key, *[None] * (length - 1))]
)
ACROSS = {Direction.LEFT: Direction.RIGHT, Direction.RIGHT: Direction.LEFT}
# Three sides are symmetric about the plane through the left-front edge, which crosses the top diagonally.
DIAGONALLY = {Direction.UP: Direction.RIGHT, Direction.LEFT: Direction.DOWN}
DIAGONALLY |= {image: heading for heading, image in DIAGONALLY.items()}


def mirrored_pixel(setup, pixel):
    side, x, y = setup.surface.place(pixel)
    if setup.sides == 3 and side == Side.TOP:
        return setup.surface.pixel(side, y, x)
    opposite = Side.FRONT if setup.sides == 3 else Side.RIGHT
    return setup.surface.pixel(
        {Side.LEFT: opposite, opposite: Side.LEFT}.get(side, side), setup.size - 1 - x, y
    )


def mirrored_steer(setup, runner, steer):
    is_on_top = runner.pixel is not None and setup.surface.place(runner.pixel)[0] == Side.TOP
    return (DIAGONALLY if setup.sides == 3 and is_on_top else ACROSS).get(steer, steer)


@settings(max_examples=15)
@given(SIDES, st.integers(6, 16))
def test_every_step_can_be_taken_back_and_each_seam_is_crossed_both_ways(sides, size):
    board, crossings = surface(sides, size), 0
    for pixel in board.pixels:
        for heading in Direction:
            if step := board.step(pixel, heading):
                assert board.step(step.pixel, step.heading.opposite) == (pixel, heading.opposite)
                crossings += board.place(step.pixel)[0] != board.place(pixel)[0]
    assert crossings == 2 * size * {1: 0, 3: 3, 4: 5}[sides]


@settings(max_examples=40)
@given(SIDES, st.sampled_from([8, 9, 15]), STEERS, STEERS)
def test_mirrored_inputs_give_a_mirrored_game(sides, size, first, second):
    setup = CubeSetup(sides, size=size)
    game = image = Cube(setup)
    for steers in zip(first, second, strict=False):
        if game.is_over:
            break
        image = image.tick([mirrored_steer(setup, game.runners[player], steers[player]) for player in (1, 0)])
        game = game.tick(steers)
        for runner, twin in zip(game.runners, reversed(image.runners), strict=True):
            assert twin.pixel == (None if runner.pixel is None else mirrored_pixel(setup, runner.pixel))
            assert twin.trail == {mirrored_pixel(setup, pixel) for pixel in runner.trail}
            assert twin.land == {mirrored_pixel(setup, pixel): turn for pixel, turn in runner.land.items()}


@settings(max_examples=30)
@given(SIDES, st.integers(0, 1000), STEERS)
def test_no_pixel_has_two_owners_and_homes_are_never_taken(sides, seed, interference):
    game = Cube(CubeSetup(sides, size=8))
    players = [CubePlayer(player, 2, seed) for player in (0, 1)]
    for steer in interference:
        if game.is_over:
            break
        first, second = (player.choose(game) for player in players)
        game = game.tick([first, second if steer is None else steer])
        assert not game.runners[0].land.keys() & game.runners[1].land.keys()
        assert all(
            home <= runner.land.keys() for home, runner in zip(game.setup.homes, game.runners, strict=True)
        )
