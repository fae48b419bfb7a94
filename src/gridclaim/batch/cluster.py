"""A Dask cluster as an ordinary executor, whose failures are our own errors."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future
from contextlib import contextmanager
from typing import Any

import gridclaim
from gridclaim.core.errors import GridclaimError, quoted
from gridclaim.extras import require_extra

_SECONDS_TO_CONNECT = 10


class ClusterError(GridclaimError):
    """A cluster that cannot be reached, or cannot do the work."""


class Cluster(Executor):
    """When a worker dies, Dask gives its work to the others."""

    def __init__(self, address: str) -> None:
        self._dask = require_extra("distributed", "cluster", "--cluster")
        # What matters reaches the caller as an error; Dask's log would repeat it with tracebacks.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL + 1)
        # Without an address, Dask would start a cluster of its own.
        if not address.strip():
            raise ClusterError("--cluster needs a scheduler's address, such as tcp://127.0.0.1:8786")
        try:
            # Checked first, since a client that fails on its address hangs when it is collected.
            self._dask.comm.get_address_host_port(address, strict=False)
            self._client = self._dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise ClusterError(f"no Dask scheduler answers at {quoted(address)} ({error})") from None

    def threads(self) -> int:
        """How many items the workers that are there now can work on at once."""
        with self._own_errors():
            return sum(self._client.nthreads().values())

    def check_workers(self) -> None:
        """Waits for a first worker. Work travels as the names of functions, so all must have this version."""
        with self._own_errors():
            self._client.wait_for_workers(1)
            # A lambda travels whole, so it can run on a worker that lacks gridclaim.
            found = self._client.run(lambda: __import__("gridclaim").__version__, on_error="return")
        ours = gridclaim.__version__
        for worker, theirs in found.items():
            # An OSError is a worker that has just died, which the scheduler is about to notice.
            if theirs != ours and not isinstance(theirs, OSError):
                has = "lacks gridclaim" if isinstance(theirs, Exception) else f"has gridclaim {theirs}"
                raise ClusterError(f"the worker at {worker} {has}; install version {ours} there")

    def run_everywhere(self, work: Callable[[], None]) -> None:
        """Once on each worker that is there now. It must return at once."""
        with self._own_errors():
            self._client.run(work, on_error="ignore")

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        with self._own_errors():
            return _Remote(self, self._client.submit(fn, *args, pure=False, **kwargs))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Leaves the cluster running. The scheduler drops the work of a client that has gone."""
        self._client.close()

    @contextmanager
    def _own_errors(self) -> Iterator[None]:
        try:
            yield
        except self._dask.KilledWorker:
            raise ClusterError(
                "one item has killed each worker that tried it; they may be short of memory"
            ) from None
        except Exception as error:
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise ClusterError("the connection to the cluster was lost") from None
            raise


class _Remote(Future[Any]):
    """A result that is fetched when it is asked for, so that a failure to fetch it reaches the caller."""

    def __init__(self, cluster: Cluster, future: Any) -> None:
        super().__init__()
        self._cluster, self._future = cluster, future

    def result(self, timeout: float | None = None) -> Any:
        with self._cluster._own_errors():
            return self._future.result(timeout)

    def cancel(self) -> bool:
        self._future.release()
        return super().cancel()
