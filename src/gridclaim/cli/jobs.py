"""`--jobs`: a batch on several cores, and what Ctrl-C does to it."""

import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from gridclaim.core.errors import require_whole
from gridclaim.engines.stop import Stop
from gridclaim.play.batch import Item, Result, in_order, usable_cores

_MAX_JOBS = 1024
# Read far enough ahead that one hard position does not leave the other cores idle.
_READ_AHEAD_PER_JOB = 64


def job_count(option: int) -> int:
    return require_whole("--jobs", option, 0, _MAX_JOBS) or usable_cores()


def run_batch(
    work: Callable[[Item], Result], items: Iterable[Item], jobs: int, stop: Stop
) -> Iterator[Result]:
    """The results in order. Ctrl-C sets `stop`, and the result in hand is then the last.

    Threads are enough, because kernels release the GIL.
    """
    started = delivered = 0

    def counted(items: Iterable[Item]) -> Iterator[Item]:
        nonlocal started
        for item in items:
            started += 1
            yield item

    def interrupt(_signal: int, _frame: object) -> None:
        if stop.is_set() or started == delivered:
            raise KeyboardInterrupt
        stop.set()

    usual_handler = signal.signal(signal.SIGINT, interrupt)
    executor = ThreadPoolExecutor(jobs)
    try:
        for result in in_order(executor, work, counted(items), jobs * _READ_AHEAD_PER_JOB):
            yield result
            delivered += 1
            if stop.is_set():
                return
    except BaseException:
        stop.set()
        raise
    finally:
        executor.shutdown(cancel_futures=True)
        signal.signal(signal.SIGINT, usual_handler)
