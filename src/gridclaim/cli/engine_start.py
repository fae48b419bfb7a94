"""Loading the compiled engines, with a word to whoever is kept waiting."""

import gc
import sys
import threading
from functools import cache

from gridclaim.engines import solving

_PATIENCE_SECONDS = 1.5


@cache
def warm_up(game: str) -> None:
    notice = threading.Timer(_PATIENCE_SECONDS, _explain)
    notice.daemon = True
    notice.start()
    # Numba's import makes many objects and no garbage. Keeping the collector off them, now and at exit,
    # saves about a third of the start-up.
    gc.disable()
    try:
        solving.warm_up(game)
    finally:
        gc.freeze()
        gc.enable()
        notice.cancel()


def _explain() -> None:
    if sys.stderr.isatty():
        print("Compiling the solver. Later runs start at once.", file=sys.stderr, flush=True)
