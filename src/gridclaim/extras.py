"""Optional dependencies: import one, or say how to install it."""

import importlib
import json
import os
import shlex
import subprocess
import sys
from pathlib import Path
from types import ModuleType

from gridclaim.core.errors import GridclaimError


class MissingExtraError(GridclaimError, ImportError):
    """A feature whose extra is not installed. The message holds the command that installs it."""


def require_extra(module: str, extra: str, purpose: str) -> ModuleType:
    """Import `module`, which the extra provides. `purpose` begins the message, as in "A gamepad"."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        words = [sys.executable, "-m", "pip", "install", *_requirement(extra)]
        command = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
        raise MissingExtraError(
            f"{purpose} needs the {extra} extra ({error.name} is missing). Install it with: {command}"
        ) from None


def _requirement(extra: str) -> list[str]:
    """Gridclaim is not on PyPI, so pip must be told where this copy came from."""
    checkout = Path(__file__).resolve().parents[2]
    if (checkout / "src" / "gridclaim").is_dir() and (checkout / "pyproject.toml").is_file():
        return ["--editable", f"{checkout}[{extra}]"]
    from importlib import metadata  # Slow to import, and only a failure needs it.

    try:
        origin = json.loads(metadata.distribution("gridclaim").read_text("direct_url.json") or "{}")
    except metadata.PackageNotFoundError:
        origin = {}
    if "url" not in origin:
        return [f"PATH-TO-GRIDCLAIM[{extra}]"]
    scheme = f"{origin['vcs_info']['vcs']}+" if "vcs_info" in origin else ""
    return [f"gridclaim[{extra}] @ {scheme}{origin['url']}"]
