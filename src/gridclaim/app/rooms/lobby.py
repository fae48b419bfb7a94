"""The rooms that are open. A game that no browser is in lives only in the store."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator

from gridclaim.app.access import ForbiddenError, matches
from gridclaim.app.limits import MAX_OPEN_ROOMS, LimitError
from gridclaim.app.rooms import game_commands  # noqa: F401 (it fills the table of commands)
from gridclaim.app.rooms.dispatch import attend
from gridclaim.app.rooms.game_room import GameMember, GameRoom
from gridclaim.core.errors import IllegalMoveError
from gridclaim.core.state import Board
from gridclaim.play.live.game import Backing, LiveGame
from gridclaim.play.match.match import Match
from gridclaim.play.storage.rows import SavedGame, rows_of
from gridclaim.play.storage.store import UnknownGameError
from gridclaim.play.storage.writes import DeleteGame, SaveGame


class Lobby:
    def __init__(self, backing: Backing, address: str) -> None:
        self.rooms: dict[str, GameRoom] = {}
        self.address = address
        self._backing, self._store = backing, backing.store
        self._users = Counter[GameRoom]()
        self._closing: dict[GameRoom, asyncio.Task[None]] = {}

    def create(self, saved: SavedGame) -> None:
        """The store does its work in order, so whoever opens the game next finds it."""
        self._require_space()
        self._store.write(SaveGame(rows_of(saved), None))

    def create_instead_of(self, saved: SavedGame, earlier_id: str) -> None:
        """Friends in the earlier game are invited on, and a board that was only looked at is forgotten."""
        earlier = self.rooms.get(earlier_id)
        if saved.party and earlier and earlier.party:
            saved.party.invitation = earlier.party.invitation
        self.create(saved)
        if earlier is None:
            self._store.write(DeleteGame(earlier_id, saved.owner, only_if_untouched=True))
            return
        earlier.is_replaced = True  # It goes when its last window has closed.
        if saved.party and earlier.party:
            earlier.lead_on_to(saved.match.id)
        if earlier in self._closing:
            earlier.game.tasks.cancel("par")

    async def match(self, game_id: str) -> Match[Board]:
        room = self.rooms.get(game_id)
        return room.game.match if room else (await self._store.load(game_id)).match

    async def delete(self, game_id: str, player: int) -> None:
        if room := self.rooms.get(game_id):
            if self._users[room]:
                raise IllegalMoveError("that game is open in another window; close it there first")
            room.game.tasks.cancel("par")
            del self.rooms[game_id]
        deleted = self._store.write(DeleteGame(game_id, player))
        for earlier in self.rooms.values():
            if earlier.next_game == game_id:
                earlier.lead_on_to(None)
        await asyncio.wrap_future(deleted)

    async def visit(self, game_id: str, member: GameMember, invitation: str | None) -> None:
        """Be in a game's room until the socket closes. Only the host learns whether a game exists."""
        uninvited = ForbiddenError("you need an invitation to this game; ask the host for its link")
        try:
            async with self.opened(game_id) as room:
                party = room.party
                is_invited = party and (matches(invitation, party.invitation) or party.seats_of(member.mark))
                if not (member.is_host or is_invited):
                    raise uninvited
                await attend(room, member)
        except UnknownGameError:
            if member.is_host:
                raise
            raise uninvited from None

    @contextlib.asynccontextmanager
    async def opened(self, game_id: str) -> AsyncIterator[GameRoom]:
        room = self.rooms.get(game_id) or await self._load(game_id)
        self._users[room] += 1
        if closing := self._closing.pop(room, None):
            closing.cancel()
        try:
            yield room
        finally:
            self._users[room] -= 1
            if not self._users[room]:
                del self._users[room]
                if room.is_replaced:
                    room.game.tasks.cancel("par")
                self._closing[room] = asyncio.create_task(self._close(room))

    def broadcast(self) -> None:
        for room in self.rooms.values():
            room.broadcast()

    async def close(self) -> None:
        """When the program stops. What was saved is on its way to the store, and a par can come next time."""
        for room in self._closing:
            room.game.tasks.cancel("par")
        await asyncio.gather(*self._closing.values(), return_exceptions=True)

    async def _load(self, game_id: str) -> GameRoom:
        self._require_space()
        saved = await self._store.load(game_id)
        # Another socket may have opened it meanwhile.
        return self.rooms.setdefault(game_id, GameRoom(LiveGame(saved, self._backing), self, self._refile))

    def _refile(self, room: GameRoom) -> None:
        """A game gets a new id when play goes on from an earlier result."""
        if self.rooms.get(room.game.match.id) is not room:
            self._forget(room)
            self.rooms.setdefault(room.game.match.id, room)

    def _forget(self, room: GameRoom) -> None:
        if self.rooms.get(room.game.match.id) is room:
            del self.rooms[room.game.match.id]
        else:
            self.rooms = {game_id: each for game_id, each in self.rooms.items() if each is not room}

    async def _close(self, room: GameRoom) -> None:
        await room.game.become_idle()
        del self._closing[room]
        self._forget(room)
        if room.is_replaced:
            self._store.write(DeleteGame(room.game.match.id, room.game.saved.owner, only_if_untouched=True))

    def _require_space(self) -> None:
        if len(self.rooms) >= MAX_OPEN_ROOMS:
            raise LimitError(f"{MAX_OPEN_ROOMS} games are open already; close one first")
