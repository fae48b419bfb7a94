"""A device on a thread of its own, so that whatever happens to it, the game goes on."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from types import ModuleType

from gridclaim.extras import require_extra

Report = Callable[[str, str | None], None]
"""Takes a device's name, and its fault or None when it works again."""

RETRY_SECONDS = 0.5
_STOP_SECONDS = 3.0


def library(module: str, purpose: str) -> ModuleType:
    return require_extra(module, "hardware", purpose)


class Device(ABC):
    """Runs `work` again after each fault. A fault is reported once, and so is the recovery."""

    def __init__(self, name: str, report: Report) -> None:
        self.name = name
        self._report = report
        self._is_faulty = False
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._keep_working, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()

    def join(self) -> None:
        self._thread.join(_STOP_SECONDS)

    @abstractmethod
    def work(self) -> None:
        """Open the device, serve it until it is stopped, and close it."""

    def _note_working(self) -> None:
        if self._is_faulty:
            self._is_faulty = False
            self._report(self.name, None)

    def _note_fault(self, cause: str) -> None:
        if not self._is_faulty:
            self._is_faulty = True
            self._report(self.name, cause)

    def _keep_working(self) -> None:
        while True:
            try:
                self.work()
            except Exception as error:  # Drivers raise all kinds, and each means the same: try again.
                self._note_fault(getattr(error, "strerror", None) or str(error) or type(error).__name__)
            if self._stopping.wait(RETRY_SECONDS):
                return
