"""Clients of a real server."""

import json

import httpx2
from websockets.sync.client import connect


class Visitor:
    """A browser without the pages: its own cookies, requests and sockets."""

    def __init__(self, server, stack, link="/"):
        self.server, self.stack = server, stack
        self.http = stack.enter_context(
            httpx2.Client(base_url=server.url, follow_redirects=True, trust_env=False, timeout=120)
        )
        self.http.get(link)

    def create(self, **settings):
        return self.http.post("/api/games", json=settings).raise_for_status().json()["id"]

    def socket(self, game, invitation=None, **options):
        url = f"{self.server.url.replace('http', 'ws')}/api/games/{game}/socket" + (
            f"?invitation={invitation}" if invitation else ""
        )
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return Socket(
            self.stack.enter_context(
                connect(url, additional_headers={"Cookie": cookies}, proxy=None, **options)
            )
        )


class Socket:
    def __init__(self, connection):
        self.connection, self.state, self.heard = connection, None, []
        self.first = self.receive()

    def receive(self):
        message = json.loads(self.connection.recv(120))
        self.heard.append(message)
        self.state = message if message["type"] == "state" else self.state
        return message

    def ask(self, do, **fields):
        """None if it was done, and otherwise the reason why not."""
        self.connection.send(json.dumps({"do": do, "n": 1} | fields))
        while (message := self.receive()).get("n") != 1:
            pass
        return message.get("reason")

    def move(self, move):
        self.ask("ping")
        return self.ask("move", move=move, revision=self.state["revision"])

    def until(self, condition):
        """The first state, from the present one on, that meets the condition."""
        while not condition(self.state):
            self.receive()
        return self.state
