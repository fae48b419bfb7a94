"""`serve --public` behind a real Caddy with the shipped Caddyfile. Nothing leaves loopback or the test's folder."""

import json
import os
import shlex
import socket
import ssl
import subprocess
from configparser import ConfigParser
from pathlib import Path

import httpx2
import pytest
from serving import launched, running
from support import until
from websockets.sync.client import connect

from gridclaim.app import limits

SHIPPED = Path(__file__).parents[2] / "docs/hosting"
PRIVATE = """{
	admin off
	local_certs
	skip_install_trust
	auto_https disable_redirects
	default_bind 127.0.0.1
	ocsp_stapling off
}
"""


def spare_port():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        return spare.getsockname()[1]


@pytest.fixture
def proxied(tmp_path):
    """The server, its public address, and a way to make browsers that trust only this Caddy."""
    site = f"localhost:{spare_port()}"
    with running(public=f"https://{site}") as server:
        shipped = (SHIPPED / "Caddyfile").read_text()
        config = tmp_path / "Caddyfile"
        config.write_text(
            PRIVATE + shipped.replace("games.example.org", site).replace(":7420", f":{server.port}")
        )
        environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
        with subprocess.Popen(
            ["caddy", "run", "--config", config], env=environment, stderr=subprocess.DEVNULL
        ) as caddy:
            try:
                folder = tmp_path / ".local/share/caddy"
                until(lambda: list(folder.glob("certificates/local/localhost/*.crt")))
                trust = ssl.create_default_context(cafile=folder / "pki/authorities/local/root.crt")
                until(lambda: answers(site, trust))
                yield server, site, trust
            finally:
                caddy.kill()


def browser(site, trust):
    return httpx2.Client(
        base_url=f"https://{site}", verify=trust, trust_env=False, headers={"Origin": f"https://{site}"}
    )


def answers(site, trust):
    with browser(site, trust) as http:
        try:
            return http.get("/api/health").is_success
        except httpx2.TransportError:
            return False


def test_a_visitor_plays_over_tls_with_a_secure_cookie_and_cannot_stop_the_server(proxied):
    _, site, trust = proxied
    with browser(site, trust) as http:
        cookie = http.get("/").headers["Set-Cookie"]
        assert {"Secure", "HttpOnly"} <= set(cookie.split("; "))
        assert http.post("/api/exit").status_code == 403
        game = http.post("/api/games", json={"game": "dots", "seats": [{}, {"friend": True}]}).json()["id"]
    headers = {"Cookie": cookie.partition(";")[0], "Origin": f"https://{site}"}
    with connect(
        f"wss://{site}/api/games/{game}/socket", ssl=trust, additional_headers=headers, proxy=None
    ) as line:
        assert json.loads(line.recv(60))["room"]["link"].startswith(f"https://{site}/play/{game}?")


def test_a_visitor_cannot_choose_the_address_that_limits_count(proxied, monkeypatch):
    _, site, trust = proxied
    monkeypatch.setattr(limits, "NEW_PLAYERS", limits.Quota("new players", 0, 1))
    statuses = []
    for forged in ("192.0.2.1", "192.0.2.2"):
        with browser(site, trust) as http:
            http.get("/", headers={"X-Forwarded-For": forged})
            statuses.append(http.get("/api/games").status_code)
    assert statuses == [200, 403]


def test_the_units_command_starts_a_public_server():
    unit = ConfigParser()
    unit.read(SHIPPED / "gridclaim.service")
    _, *arguments = shlex.split(unit["Service"]["ExecStart"].replace("7420", "0"))
    with launched(*arguments) as server:
        assert httpx2.get(f"{server.url}/api/session", trust_env=False).json()["public"]
