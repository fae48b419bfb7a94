"""Who is asking: the host, a guest with the lobby's key, or only a visitor."""

import secrets
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from gridclaim.core.errors import GridclaimError

HOST_COOKIE, GUEST_COOKIE, VISITOR_COOKIE = "gridclaim_host", "gridclaim_guest", "gridclaim_visitor"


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

    def is_host(self, connection: HTTPConnection) -> bool:
        return not self.lan or matches(connection.cookies.get(HOST_COOKIE), self.host_secret)

    def is_guest(self, connection: HTTPConnection) -> bool:
        return matches(connection.cookies.get(GUEST_COOKIE), self.guest_key)

    def require_host(self, connection: HTTPConnection) -> None:
        if not self.is_host(connection):
            raise ForbiddenError(
                "only the host can do that; open the host's link that gridclaim printed at its start"
            )


def matches(given: str | None, secret: str) -> bool:
    return given is not None and secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def new_token() -> str:
    return secrets.token_urlsafe(16)


def visitor_of(connection: HTTPConnection) -> str | None:
    """The browser's own secret, which holds its seats. Every page sets it."""
    token = connection.cookies.get(VISITOR_COOKIE, "")
    return token if 16 <= len(token) <= 64 and token.isascii() else None
