"""What both kinds of room share: their members, and sending each of them the state."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Generic, TypeVar

from gridclaim.app.access import ForbiddenError
from gridclaim.app.limits import MAX_PEERS_A_ROOM, LimitError
from gridclaim.app.rooms.peer import Outgoing, Peer


class Permission(Enum):
    ANYONE = auto()
    PLAYER = auto()
    ALONE = auto()
    """The player of a game that no one else takes part in."""
    HOST = auto()


@dataclass(eq=False)
class Member:
    """One socket. `mark` stands for its browser, which may have several. A visitor is no `player`."""

    peer: Peer
    mark: str | None
    player: int | None
    is_host: bool


M = TypeVar("M", bound=Member)


class Audience(ABC, Generic[M]):
    full: str
    """The refusal for one member too many."""

    def __init__(self) -> None:
        self.members: list[M] = []

    @abstractmethod
    async def state_for(self, member: M) -> Outgoing: ...

    @abstractmethod
    def is_player(self, member: M) -> bool: ...

    @abstractmethod
    def has_a_place(self, member: M) -> bool:
        """Whether the member is let in however many others there are."""

    @abstractmethod
    def company_changed(self) -> None: ...

    @property
    def is_private(self) -> bool:
        return False

    async def settle(self) -> None:
        """Wait until a command's effect is safe, so that it can be acknowledged."""
        return

    @contextlib.contextmanager
    def attended_by(self, member: M) -> Iterator[None]:
        # Spectators cannot crowd out the players, nor one player everyone else.
        rivals = [each for each in self.members if each.mark == member.mark or not self.has_a_place(member)]
        if len(rivals) >= MAX_PEERS_A_ROOM:
            raise LimitError(self.full.format(MAX_PEERS_A_ROOM))
        self.members.append(member)
        try:
            self.company_changed()
            yield
        finally:
            self.members.remove(member)
            self.company_changed()

    def require(self, member: M, permission: Permission, what: str) -> None:
        if permission is Permission.ALONE and not self.is_private:
            raise ForbiddenError(f"a game with friends has no {what}")
        if permission is not Permission.ANYONE and not self.is_player(member):
            raise ForbiddenError("you are watching this game, not playing in it")
        if permission is Permission.HOST and not member.is_host:
            raise ForbiddenError("only the host can do that")

    def broadcast(self) -> None:
        for member in self.members:
            member.peer.send(partial(self.state_for, member), replacing="state")

    def dismiss(self, is_meant: Callable[[Member], bool], reason: str) -> None:
        for member in filter(is_meant, self.members):
            member.peer.send_away(reason)

    def tell(self, message: Outgoing) -> None:
        for member in self.members:
            member.peer.send(message)
