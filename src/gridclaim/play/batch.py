"""Work on a stream of items in parallel, with the results in order and only a few items in memory."""

import os
import queue
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def in_order(
    executor: Executor, work: Callable[[Item], Result], items: Iterable[Item], window: int
) -> Generator[Result, None, None]:
    """Like `executor.map`, but with at most about `window` items read ahead of the results.

    Items are read on a thread of their own, so a result never waits for the next line of a slow pipe.
    """
    futures: queue.Queue[Future[Result] | BaseException | None] = queue.Queue(window)
    abandoned = threading.Event()

    def feed() -> None:
        try:
            for item in items:
                if abandoned.is_set():
                    return
                futures.put(executor.submit(work, item))
            futures.put(None)
        except BaseException as error:
            futures.put(error)

    threading.Thread(target=feed, daemon=True).start()
    try:
        while (future := futures.get()) is not None:
            if isinstance(future, BaseException):
                raise future
            yield future.result()
    finally:
        abandoned.set()
        while not futures.empty():
            if isinstance(future := futures.get(), Future):
                future.cancel()
