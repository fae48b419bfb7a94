"""Who is asking: the host, a guest with the lobby's key, or only a visitor."""

import hashlib
import secrets
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from gridclaim.core.errors import GridclaimError

VISITOR_COOKIE = "gridclaim_visitor"


class ForbiddenError(GridclaimError):
    """The one who asks may not do this."""


@dataclass(frozen=True)
class Access:
    """Without `lan`, only this computer can connect, so everyone who does is the host.

    `address` is where other devices find the server, and `names` are the host names that it answers to.
    """

    lan: bool
    host_secret: str
    guest_key: str
    address: str
    names: frozenset[str] = frozenset()

    @property
    def host_link(self) -> str:
        return f"{self.address}/?host={self.host_secret}" if self.lan else f"{self.address}/"

    @property
    def guest_link(self) -> str:
        return f"{self.address}/?guest={self.guest_key}"

    @property
    def keys(self) -> dict[str, str]:
        """By the name that each has in a link."""
        return {"host": self.host_secret, "guest": self.guest_key}

    def cookie_for(self, key: str) -> str:
        """Cookies ignore the port, so two servers on one machine need names of their own."""
        return f"gridclaim_{key}_{_digest(self.keys[key])[:8]}"

    def holds_key(self, connection: HTTPConnection, key: str) -> bool:
        names = self.cookie_for(key), f"gridclaim_{key}"  # The first release's browsers have the second.
        return any(matches(connection.cookies.get(name), self.keys[key]) for name in names)

    def is_host(self, connection: HTTPConnection) -> bool:
        return not self.lan or self.holds_key(connection, "host")

    def is_guest(self, connection: HTTPConnection) -> bool:
        return self.holds_key(connection, "guest")

    def require_host(self, connection: HTTPConnection) -> None:
        if not self.is_host(connection):
            raise ForbiddenError(
                "only the host can do that; open the host's link that gridclaim printed at its start"
            )


def matches(given: str | None, secret: str) -> bool:
    return given is not None and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def visitor_of(connection: HTTPConnection) -> str | None:
    """The browser's own secret, which holds its seats. Every page sets it."""
    token = connection.cookies.get(VISITOR_COOKIE, "")
    return token if 16 <= len(token) <= 64 and token.isascii() else None


def mark_of(connection: HTTPConnection) -> str | None:
    """What stands for a browser in the store, where its secret has no need to be."""
    visitor = visitor_of(connection)
    return visitor and _digest(visitor)[:32]


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
