import contextlib
import resource
import socket
import subprocess
import sys

import httpx2
import pytest
from serving import launched, running
from support import PATIENCE

from gridclaim.app import connections, limits


def connect(stack, server):
    return stack.enter_context(socket.create_connection(("127.0.0.1", server.port), PATIENCE))


@pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")
def test_more_idle_connections_than_files_keep_no_one_out(home, visit):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))

    with (
        launched(
            "serve", "--port", 0, "--no-browser", stderr=subprocess.PIPE, preexec_fn=few_files
        ) as server,
        contextlib.ExitStack() as stack,
    ):
        host = visit(server)
        playing = host.socket(host.create(game="dots"))
        idle = [connect(stack, server) for _ in range(300)]
        assert visit(server).http.get("/api/health").status_code == 200
        assert (playing.move("a1"), idle[0].recv(1)) == (None, b"")
        server.terminate()
        assert (server.wait(PATIENCE), server.stderr.read()) == (0, "")
    assert "up to 128 connections" in (home / "gridclaim.log").read_text()


@pytest.mark.parametrize(
    "sent", [b"", b"GET / HT", b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"]
)
def test_a_connection_that_falls_silent_is_closed_but_a_games_socket_is_not(server, visit, monkeypatch, sent):
    host = visit(server)
    playing = host.socket(host.create(game="dots"))
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.2)
    with contextlib.ExitStack() as stack:
        silent = connect(stack, server)
        silent.sendall(sent)
        assert silent.recv(1) == b""
    assert playing.move("a1") is None


def test_when_every_connection_is_at_work_the_next_is_told_the_limit(visit, monkeypatch):
    monkeypatch.setattr(connections, "most_connections", lambda: 3)
    with running() as server, contextlib.ExitStack() as stack:
        host = visit(server)
        game = host.create(game="dots")
        sockets = [host.socket(game) for _ in range(3)]
        assert b"503" in (answer := connect(stack, server).recv(1000))
        assert b"it takes 3 connections" in answer
        assert sockets[0].move("a1") is None


def test_two_servers_on_one_machine_keep_their_own_cookies(tmp_path, monkeypatch):
    with contextlib.ExitStack() as stack:
        browser, servers = stack.enter_context(httpx2.Client(follow_redirects=True, trust_env=False)), []
        for name in ("first", "second"):
            monkeypatch.setenv("GRIDCLAIM_HOME", str(tmp_path / name))
            servers.append(server := stack.enter_context(running(lan=True)))
            browser.get(f"{server.url}/?host={server.access.host_secret}")
        assert [browser.get(f"{each.url}/api/session").json()["host"] for each in servers] == [True, True]
