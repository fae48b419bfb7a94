"""These tests need root and system programs. They fail, rather than skip, without them."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest


class Namespace:
    """A network of its own, with no way out. Its programs end with it."""

    def __init__(self, cleanup):
        self._cleanup, self._enter = cleanup, []
        holder = self.start("unshare", "--net", "sh", "-c", "ip link set lo up && echo up && exec sleep 600")
        assert holder.stdout.readline() == "up\n", "making a network namespace needs root"
        self._enter = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]

    def start(self, *command, **options):
        search_path = os.pathsep.join([str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH", "")])
        process = subprocess.Popen(
            [*self._enter, *map(str, command)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONPATH": search_path},
            **options,
        )
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.terminate)
        return process

    def run(self, *command):
        process = self.start(*command)
        output, _ = process.communicate(timeout=60)
        assert process.returncode == 0, command
        return output


@pytest.fixture
def namespace():
    with ExitStack() as cleanup:
        yield Namespace(cleanup)
