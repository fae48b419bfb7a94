"""Finds a Chromium for the browser tests, installing one if there is none. It fails rather than skips."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# The headless shell is Chromium without the browser's own window, and opens a page several times faster.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")


def find(playwright):
    candidates = [
        os.environ.get("GRIDCLAIM_CHROMIUM"),
        *map(shutil.which, NAMES),
        playwright.chromium.executable_path,
    ]
    return next((path for path in candidates if path and Path(path).is_file()), None)


def installers():
    if shutil.which("apt-get") and os.geteuid() == 0:
        install = (
            "DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends fonts-liberation"
        )
        yield ["sh", "-c", f"apt-get update -qq && ({install} chromium-headless-shell || {install} chromium)"]
    yield [sys.executable, "-m", "playwright", "install", "chromium"]


def ensure(playwright):
    for command in installers():
        if find(playwright):
            break
        subprocess.run(command, check=False)
    path = find(playwright)
    if not path:
        raise SystemExit(
            "No Chromium was found or could be installed. Install one, or set GRIDCLAIM_CHROMIUM to its path."
        )
    return path


if __name__ == "__main__":
    with sync_playwright() as running:
        print("Chromium:", ensure(running))
