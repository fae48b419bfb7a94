"""How commands speak on standard error, and what they exit with."""

import sys

BAD_INPUT = 2
INTERRUPTED = 130


def complain(message: object) -> None:
    """Print one line. A file's name can hold control characters, which must not reach the terminal."""
    text = "".join(char if char.isprintable() else repr(char)[1:-1] for char in str(message))
    print(f"gridclaim: {text}", file=sys.stderr, flush=True)
