import os
import signal
import subprocess
import sys

import httpx2
import pytest
from serving import launched
from support import assert_refused, run

from benchmarks import crashes

NO_DISPLAY = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}


def fetch(url, method="GET"):
    return httpx2.request(method, url, trust_env=False, timeout=120)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_command_and_no_display_it_prints_the_address_and_ctrl_c_ends_it_quietly():
    with launched(
        stderr=subprocess.PIPE, env={**NO_DISPLAY, "GRIDCLAIM_HOME": os.environ["GRIDCLAIM_HOME"]}
    ) as server:
        assert fetch(f"{server.link}api/health").status_code == 200
        server.send_signal(signal.SIGINT)
        assert (server.wait(120), server.stderr.read()) == (0, "")


def test_lan_prints_a_link_for_the_host_and_a_qr_code_for_friends():
    with launched("serve", "--lan", "--port", 0, "--no-browser") as server:
        lines = iter(server.stdout.readline, "Press Ctrl-C to stop.\n")
        rest = "".join(lines)
        secret = server.link.partition("?host=")[2]
        assert ("?guest=" in rest, "█" in rest, len(secret), secret in rest) == (True, True, 22, False)


def test_a_port_in_use_gets_one_message(server):
    assert_refused(run("serve", "--port", server.port), str(server.port), "another program")


def test_killing_the_server_in_mid_play_loses_no_acknowledged_move(home):
    outcome = crashes.crash_rounds(2, home)
    assert (outcome.lost, outcome.acknowledged > 0) == (0, True)


def test_help_loads_nothing_heavy():
    program = "import sys; from gridclaim.cli import _run; _run(['--help']); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", program], text=True).split())
    assert loaded & {"numpy", "numba", "fastapi", "textual", "pydantic", "distributed", "rich"} == set()


def test_a_window_without_its_extra_gives_the_command_that_installs_it(tmp_path):
    (tmp_path / "webview.py").write_text("import a_module_that_is_missing")
    result = run("serve", "--window", env=os.environ | {"PYTHONPATH": str(tmp_path)})
    assert_refused(result, "pip install", "[window]")
