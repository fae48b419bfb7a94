"""The arena's local workers: processes rather than threads, so that no clock runs while another has the GIL."""

import _thread
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Result = TypeVar("Result")

_MOST_ON_WINDOWS = 61


class ArenaPool(ProcessPoolExecutor):
    """Ctrl-C at the terminal reaches the workers too. They then drop their games, and start no more.

    They do the same when the pool shuts down, so that a match that is decided waits for no game.
    """

    def __init__(self, jobs: int) -> None:
        jobs = min(jobs, _MOST_ON_WINDOWS) if os.name == "nt" else jobs
        far_end, self._line = multiprocessing.Pipe(duplex=False)
        super().__init__(jobs, multiprocessing.get_context("spawn"), _worker.listen, (far_end,))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if cancel_futures:
            self._line.close()
        super().shutdown(wait, cancel_futures=cancel_futures)

    def submit(self, work: Callable[..., Result], /, *arguments: Any, **options: Any) -> Future[Result]:
        return super().submit(_run, work, *arguments, **options)


class _Worker:
    is_busy = is_interrupted = False

    @staticmethod
    def listen(line: Connection) -> None:
        signal.signal(signal.SIGINT, _worker.interrupt)
        threading.Thread(target=_leave_with_the_arena, args=(line,), daemon=True).start()

    def interrupt(self, _signal: int, _frame: object) -> None:
        was_busy, self.is_busy, self.is_interrupted = self.is_busy, False, True
        if was_busy:
            raise KeyboardInterrupt


_worker = _Worker()


def _leave_with_the_arena(line: Connection) -> None:
    """Nothing is sent on the line, which only closes."""
    with contextlib.suppress(EOFError, OSError):
        line.recv_bytes()
    _thread.interrupt_main()
    # If the arena is killed, a worker would wait for its next game for ever.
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
