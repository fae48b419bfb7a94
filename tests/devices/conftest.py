"""These tests need root and system programs. They fail, rather than skip, without them."""

import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest


class Namespace:
    """A network of its own, with no way out. Its programs end with it."""

    ADDRESS = "10.99.0.1"

    def __init__(self, cleanup):
        self._cleanup, self._enter = cleanup, []
        holder = self.start("unshare", "--net", "sh", "-c", "ip link set lo up && echo up && exec sleep 600")
        assert holder.stdout.readline() == "up\n", "making a network namespace needs root"
        self._enter = ["nsenter", f"--net=/proc/{holder.pid}/ns/net"]

    def start(self, *command, **options):
        search_path = os.pathsep.join(
            [str(Path(__file__).parents[1] / "helpers"), os.environ.get("PYTHONPATH", "")]
        )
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

    def add_cable(self):
        """A network card with ADDRESS, whose other end is in this namespace too."""
        self.run("ip", "link", "add", "name", "near", "type", "veth", "peer", "name", "far")
        self.run("ip", "address", "add", f"{self.ADDRESS}/24", "broadcast", "+", "dev", "near")
        for end in ("near", "far"):
            self.run("ip", "link", "set", end, "up")

    @contextmanager
    def capturing(self, packets, path):
        """Saves the first UDP packets that pass any card once the block has begun."""
        command = ("dumpcap", "-q", "-i", "any", "-f", "udp", "-c", packets, "-a", "duration:60", "-w", "-")
        dumpcap = self.start(*command, stderr=subprocess.PIPE)
        assert any(line.startswith("File:") for line in dumpcap.stderr)
        yield
        path.write_bytes(dumpcap.stdout.buffer.read())

    def run(self, *command):
        process = self.start(*command)
        output, _ = process.communicate(timeout=60)
        assert process.returncode == 0, command
        return output


@pytest.fixture
def namespace():
    with ExitStack() as cleanup:
        yield Namespace(cleanup)
