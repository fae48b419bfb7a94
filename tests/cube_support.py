"""Helpers that the cube's tests share."""

import random
import time
from contextlib import contextmanager

from ddp.packet import Packet

from gridclaim.core.cube import CubeSetup
from gridclaim.play.cube.config import parse_config
from gridclaim.play.cube.loop import CubeLoop
from gridclaim.play.cube.options import Options
from gridclaim.play.cube.rig import Rig

FRAME = 1 / 60
CHAIN = random.Random(5).randbytes(3 * 920)
"""A cube and its score strip, with no two packets alike."""


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.005)
    return result


def new_loop(sides=4, ticks=600, **options):
    return CubeLoop(Options(CubeSetup(sides, ticks=ticks), **options), seed=1)


def wait(loop, seconds):
    for _ in range(round(seconds / FRAME)):
        loop.advance(FRAME)


def new_rig(text):
    """The rig, and a list that gathers what it says."""
    said = []
    return Rig(parse_config(text, "cube.toml"), said.append), said


@contextmanager
def running(*devices):
    for device in devices:
        device.start()
    try:
        yield
    finally:
        for device in devices:
            device.stop()
        for device in devices:
            device.join()


@contextmanager
def showing_chain(outputs):
    """These [[output]] tables send CHAIN, with no game behind them."""
    rig, said = new_rig(f"[score_strip]\n{outputs}")
    for output in rig.outputs:
        output.show(CHAIN)
    with running(*rig.outputs):
        yield said


def received_ddp(receiver):
    frame = bytearray()
    while True:
        packet = Packet.from_bytes(receiver.recv(2000))
        header = packet.header
        assert (header.offset, header.length, header.length % 3) == (len(frame), len(packet.data), 0)
        frame += packet.data
        if header.packet_type.push:
            return bytes(frame)
