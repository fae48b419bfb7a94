"""The server's log: starts, stops and faults. It holds no request's address, since those can hold secrets."""

import contextlib
import logging
from collections.abc import Iterator
from logging.handlers import RotatingFileHandler
from pathlib import Path

LOG_NAME = "gridclaim.log"
_MOST_BYTES = 1 << 20
_LOGGERS = {"gridclaim": logging.INFO, "uvicorn": logging.ERROR, "asyncio": logging.ERROR}


class _LogFile(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is told by the store. A traceback for each line would only bury that."""


@contextlib.contextmanager
def logging_to(folder: Path) -> Iterator[None]:
    """Errors, which are bugs, also go to standard error."""
    with contextlib.suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    file = _LogFile(folder / LOG_NAME, maxBytes=_MOST_BYTES, backupCount=1, encoding="utf-8", delay=True)
    file.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    console = logging.StreamHandler()
    console.setLevel(logging.ERROR)
    for name, level in _LOGGERS.items():
        logging.getLogger(name).setLevel(level)
        for handler in (file, console):
            logging.getLogger(name).addHandler(handler)
    try:
        yield
    finally:
        for name in _LOGGERS:
            for handler in (file, console):
                logging.getLogger(name).removeHandler(handler)
        with contextlib.suppress(OSError):
            file.close()
