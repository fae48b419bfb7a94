"""Small programs that enter the arena, or take a seat."""

import json
import os
import shlex
import subprocess
import sys

from support import run

READY = "import sys, time\ninput()\nprint('{\"ready\": true}', flush=True)\n"


def command(*words):
    return "cmd:" + (subprocess.list2cmdline if os.name == "nt" else shlex.join)(list(map(str, words)))


def bot(folder, source):
    (folder / "bot.py").write_text(source, encoding="utf-8")
    return command(sys.executable, folder / "bot.py")


def answering(folder, move):
    """A bot whose move is this expression of `request`."""
    reply = f"print(json.dumps({{'move': {move}}}), flush=True)"
    return bot(folder, f"{READY}import json\nfor request in map(json.loads, sys.stdin): {reply}")


def match(*arguments):
    result = run("arena", *arguments, "--json", "--grace", "60")
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)
