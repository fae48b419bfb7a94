"""Keeps a loop's time on a thread, and hands each frame to whoever shows it."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridclaim.hardware.controls import Button, Control
from gridclaim.lights.renderer import Frame
from gridclaim.play.cube.loop import CubeLoop

Display = Callable[[CubeLoop, Frame], None]
"""Called on the driver's thread with the loop locked, so it must not wait for anything."""

_THINKING_SHARE = 0.75


class Driver:
    def __init__(self, loop: CubeLoop, fps: int) -> None:
        self.displays: list[Display] = []
        self.fps = fps
        self.began = 0.0
        """When the schedule began, by `time.perf_counter`."""
        self._loop = loop
        self._lock = threading.RLock()
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    @contextmanager
    def locked(self) -> Iterator[CubeLoop]:
        with self._lock:
            yield self._loop

    def press(self, control: Control, button: Button) -> None:
        with self.locked() as loop:
            loop.press(control, button)

    def start(self) -> None:
        if self._thread is None:
            self._stopping.clear()
            self._thread = threading.Thread(target=self._run, name="cube", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """Time stands still for the loop until the next `start`."""
        if self._thread is not None:
            self._stopping.set()
            self._thread.join()
            self._thread = None

    def step(self, seconds: float) -> None:
        with self.locked() as loop:
            loop.advance(seconds)
            frame = loop.frame()
            for display in self.displays:
                display(loop, frame)

    def _run(self) -> None:
        period = 1 / self.fps
        due = self.began = time.perf_counter()
        while not self._stopping.is_set():
            # Frames that are already past are dropped, and the rest keep to the same grid.
            frames = 1 + max(0, int((time.perf_counter() - due) / period))
            self.step(frames * period)
            due += frames * period
            # The outputs' threads must have sent the frame before the computer takes the interpreter.
            time.sleep(max(0, due - _THINKING_SHARE * period - time.perf_counter()))
            with self.locked() as loop:
                loop.think()
            time.sleep(max(0, due - time.perf_counter()))
