"""The `console` examples of the manual run as they are printed. `...` in their output stands for anything."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import PATIENCE

PAGES = {
    path.name: path.read_text(encoding="utf-8") for path in (Path(__file__).parents[1] / "docs").glob("*.md")
}
EXAMPLES = [
    pytest.param(page, block, id=f"{name}-{number}")
    for name, page in sorted(PAGES.items())
    for number, block in enumerate(re.findall(r"```console\n(.*?)```", page, re.DOTALL), 1)
]
SAVED_FILE = re.compile(r"Save (?:it|this) as `([\w.]+)`\.\n\n```\w+\n(.*?)```", re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


@pytest.mark.skipif(os.name == "nt", reason="the examples are written for a POSIX shell")
@pytest.mark.parametrize(("page", "block"), EXAMPLES)
def test_the_example_prints_what_the_manual_says(page, block, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for name, content in SAVED_FILE.findall(page):
        (tmp_path / name).write_text(content, encoding="utf-8")
    assert block.startswith("$ ")
    for command, wanted in COMMAND.findall(block):
        script = f'exec 2>&1; gridclaim() {{ python -m gridclaim "$@"; }}; {command}'
        printed = subprocess.check_output(
            ["sh", "-c", script], cwd=tmp_path, encoding="utf-8", timeout=PATIENCE
        )
        assert doctest.OutputChecker().check_output(wanted, printed, doctest.ELLIPSIS), printed
