"""Clients of a real server."""

import json

import httpx2
from websockets.sync.client import connect

from gridclaim import Dots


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

    def get(self, path):
        return self.http.get(path).raise_for_status().json()

    def post(self, path, **fields):
        return self.http.post(path, json=fields).raise_for_status().json()

    def socket(self, game, invitation=None, **options):
        return self.socket_at(f"/api/games/{game}/socket", invitation, **options)

    def socket_at(self, path, invitation=None, **options):
        url = (
            self.server.url.replace("http", "ws") + path + (f"?invitation={invitation}" if invitation else "")
        )
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        return Socket(
            self.stack.enter_context(
                connect(url, additional_headers={"Cookie": cookies}, proxy=None, **options)
            )
        )


def seat_two(first, second, **settings):
    """Their sockets, in a new game against each other."""
    game = first.create(**{"game": "dots", "rows": 1, "cols": 2, "seats": [{}, {"friend": True}]} | settings)
    one = first.socket(game)
    two = second.socket(game, one.invitation)
    assert two.ask("sit", seat=1) is None
    return one, two


def as_host(server, visit):
    return visit(server, f"/?host={server.access.host_secret}")


def play(sockets, moves):
    """Each move is made by whoever's turn it is."""
    for move in moves:
        sockets[0].ask("ping")
        assert sockets[sockets[0].state["board"]["turn"]].move(move) is None


def play_out(sockets):
    board = sockets[0].state["board"]
    play(sockets, Dots(board["rows"], board["cols"]).legal_moves())


class Socket:
    def __init__(self, connection):
        self.connection, self.state, self.heard = connection, None, []
        self.first = self.receive()

    @property
    def invitation(self):
        return self.state["room"]["link"].partition("=")[2]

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
