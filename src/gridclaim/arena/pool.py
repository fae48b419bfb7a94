"""The arena's local workers: processes rather than threads, so that no clock runs while another has the GIL."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61


class ArenaPool(ProcessPoolExecutor):
    """Ctrl-C at the terminal reaches the workers too. They then drop their games, and start no more."""

    def __init__(self, jobs: int) -> None:
        jobs = min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs
        super().__init__(jobs, multiprocessing.get_context("spawn"), _worker.listen)

    def submit(self, work: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        return super().submit(_run, work, *arguments, **options)


class _Worker:
    is_busy = is_interrupted = False

    @staticmethod
    def listen() -> None:
        signal.signal(signal.SIGINT, _worker.interrupt)
        threading.Thread(target=_leave_with_the_arena, daemon=True).start()

    def interrupt(self, _signal: int, _frame: object) -> None:
        was_busy, self.is_busy, self.is_interrupted = self.is_busy, False, True
        if was_busy:
            raise KeyboardInterrupt


_worker = _Worker()


def _leave_with_the_arena() -> None:
    """If the arena is killed, a worker would wait for its next game for ever."""
    if arena := multiprocessing.parent_process():
        arena.join()
        os._exit(1)


def _run(work: Callable[..., Result], /, *arguments: Any, **options: Any) -> Result:
    if _worker.is_interrupted:
        raise KeyboardInterrupt
    _worker.is_busy = True
    try:
        return work(*arguments, **options)
    finally:
        _worker.is_busy = False
