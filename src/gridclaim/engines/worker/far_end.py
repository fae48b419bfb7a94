"""The far end of `process.Worker`. It ends when its parent does, as its input then closes."""

import contextlib
import os
import pickle
import signal
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from gridclaim.core.errors import GridclaimError
from gridclaim.engines.stop import Stop
from gridclaim.engines.worker.process import EngineError

# The queue decides how many searches run. This leaves room for warm-ups, and for searches that are stopping.
_THREADS = 12
_NICENESS = 5


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which saves first.
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # Moves and LED frames come before searches.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    writing = threading.Lock()
    stops: dict[int, Stop] = {}

    def work(number: int, function: Any, arguments: Any, options: Any) -> None:
        try:
            answer = number, True, function(*arguments, stop=stops[number], **options)
        except GridclaimError as error:
            answer = number, False, error
        except Exception as error:
            if not isinstance(error, MemoryError):
                traceback.print_exc()
            answer = number, False, EngineError(f"the engine failed ({type(error).__name__})")
        del stops[number]
        with writing:
            answers.write(pickle.dumps(answer))
            answers.flush()

    pool = ThreadPoolExecutor(_THREADS)
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            number, job = pickle.load(sys.stdin.buffer)
            if job:
                stops[number] = Stop()
                pool.submit(work, number, *job)
            elif stop := stops.get(number):
                stop.set()
    os._exit(0)  # Without waiting for searches that no one will hear from.


if __name__ == "__main__":
    main()
