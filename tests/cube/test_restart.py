import json
from dataclasses import replace

from cube_support import HeldTime, cube_server
from websockets.sync.client import connect

from gridclaim.hardware.controls import Button
from gridclaim.play.cube.loop import Phase


def pad(server, name):
    address = f"ws://127.0.0.1:{server.port}/api/cube/pad"
    return connect(
        address, additional_headers={"Cookie": f"gridclaim_visitor={name:-<16}"}, proxy=None, max_queue=None
    )


def press(socket):
    socket.send(json.dumps({"do": "press", "control": "touch", "button": Button.LEFT, "n": 1}))
    while json.loads(socket.recv(60)).get("n") != 1:
        pass


def seats_of(socket):
    while (message := json.loads(socket.recv(60)))["type"] != "state":
        pass
    return message["mine"]


def test_a_game_and_its_seats_outlive_the_server_and_a_finished_one_does_not():
    with cube_server() as server, pad(server, "ann") as ann, pad(server, "bo") as bo:
        cube = HeldTime(server, sides=1, ticks=20)
        cube.loop.configure(replace(cube.loop.options, level=3, brightness=40))
        press(ann)
        press(bo)
        cube.run_to(9)
        before = cube.loop.cube
    with cube_server() as server:
        with server.services.cube.driver.locked() as loop:
            assert (loop.cube, loop.phase) == (before, Phase.PAUSED)
            assert (loop.options.level, loop.options.brightness) == (3, 40)
        cube = HeldTime(server, sides=1, ticks=20)
        with pad(server, "eve") as eve, pad(server, "bo") as bo, pad(server, "ann") as ann:
            assert [seats_of(each) for each in (ann, bo, eve)] == [[0], [1], []]
            press(bo)
            cube.run_to(20)
    with cube_server() as server, server.services.cube.driver.locked() as loop:
        assert loop.phase == Phase.IDLE
