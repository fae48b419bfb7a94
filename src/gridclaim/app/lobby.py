"""The rooms that are open. One that no browser is in lives only in the store."""

import contextlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from gridclaim.app.access import Access, ForbiddenError, matches
from gridclaim.app.limits import MAX_OPEN_ROOMS, LimitError
from gridclaim.app.room import Member, Room
from gridclaim.app.seating import Seating
from gridclaim.core.errors import IllegalMoveError
from gridclaim.engines.worker.process import Worker
from gridclaim.play.live.game import LiveGame
from gridclaim.play.match.match import Match
from gridclaim.play.new_game import rematch
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.store import Store, UnknownGameError


class Lobby:
    def __init__(self, store: Store, worker: Worker, access: Access, pace: float) -> None:
        self.rooms: dict[str, Room] = {}
        self._store, self._worker, self._access, self._pace = store, worker, access, pace

    def create(self, match: Match[Any], seating: Seating | None = None, replaces: str | None = None) -> None:
        """Friends in the game that it `replaces` are invited on, and a board that was only looked at is forgotten."""
        self._require_space()
        earlier = self.rooms.get(replaces or "")
        if seating and earlier and earlier.seating:
            seating.invitation = earlier.seating.invitation
        room = self._room(match, 0, seating)
        room.table.save()
        room.save_seating()
        self._release(room)
        if earlier:
            earlier.is_replaced = True  # It goes when its last window has closed.
            if seating:
                earlier.lead_on_to(match.id)
        elif replaces:
            self._store.delete_if_untouched(replaces)

    def match(self, match_id: str) -> Match[Any]:
        room = self.rooms.get(match_id)
        return room.table.match if room else self._store.load(match_id)[0]

    def delete(self, match_id: str) -> None:
        if match_id in self.rooms and self.rooms[match_id].members:
            raise IllegalMoveError("that game is open in another window; close it there first")
        self._store.delete(match_id)
        self.rooms.pop(match_id, None)

    @contextlib.contextmanager
    def visit(self, match_id: str, member: Member, invitation: str | None) -> Iterator[Room]:
        """The room, with the member in it. Only the host learns whether a game exists."""
        uninvited = ForbiddenError("you need an invitation to this game; ask the host for its link")
        try:
            room = self.rooms.get(match_id) or self._load(match_id)
        except UnknownGameError:
            if member.is_host:
                raise
            raise uninvited from None
        seating = room.seating
        if not member.is_host and not (
            seating and (matches(invitation, seating.invitation) or seating.seats_of(member.mark))
        ):
            raise uninvited
        room.enter(member)
        self.rooms[match_id] = room
        try:
            yield room
        finally:
            room.leave(member)
            self._release(room)

    def rematch(self, room: Room) -> str:
        """The id of the next game. In a room, whoever asks first makes it, and the others follow."""
        seating = room.seating
        if seating and seating.rematch:
            return seating.rematch
        if seating and not room.table.match.state.is_over:
            raise IllegalMoveError("finish this game first")
        match = rematch(room.table.match)
        self.create(match, seating and replace(seating, owners=dict(seating.owners)))
        room.lead_on_to(match.id)
        return match.id

    def vacate(self, room: Room, member: Member, seat: int) -> None:
        """Whoever leaves a game without having followed to its rematch leaves their seat in that too."""
        owner = room.seating and room.seating.owners.get(seat)
        room.vacate(member, seat)
        if not (room.seating and room.seating.rematch):
            return
        with contextlib.suppress(StoreError, LimitError):
            following = self.rooms.get(room.seating.rematch) or self._load(room.seating.rematch)
            has_followed = any(each.mark == owner for each in following.members)
            if following.seating and following.seating.owners.get(seat) == owner and not has_followed:
                following.vacate(member, seat)

    def _load(self, match_id: str) -> Room:
        self._require_space()
        match, revision = self._store.load(match_id)
        saved = self._store.load_room(match_id)
        return self._room(match, revision, Seating.from_json(saved) if saved else None)

    def _room(self, match: Match[Any], revision: int, seating: Seating | None) -> Room:
        table = LiveGame(match, self._store, self._worker, revision=revision, pace=self._pace)
        return Room(table, seating, self._store, self._access.address)

    def _release(self, room: Room) -> None:
        """An empty room is forgotten, unless the store has failed to take it."""
        if room.members or not room.table.is_saved:
            self.rooms[room.table.match.id] = room
        else:
            self.rooms.pop(room.table.match.id, None)
            if room.is_replaced:
                self._store.delete_if_untouched(room.table.match.id)

    def _require_space(self) -> None:
        if len(self.rooms) >= MAX_OPEN_ROOMS:
            raise LimitError(f"{MAX_OPEN_ROOMS} games are open already; close one first")
