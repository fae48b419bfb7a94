"""A table and the browsers around it: who may do what there."""

import contextlib
from dataclasses import dataclass, field, replace
from functools import partial

from gridclaim.app.access import ForbiddenError
from gridclaim.app.limits import MAX_PEERS_A_ROOM, LimitError
from gridclaim.app.peer import Peer
from gridclaim.app.seating import Seating
from gridclaim.app.views import overlay_view, table_view
from gridclaim.core.claim import Claim
from gridclaim.core.errors import IllegalMoveError
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.live.game import LiveGame, StaleGameError
from gridclaim.play.match.seats import Seat, complete_seats
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.store import Store


@dataclass(eq=False)
class Member:
    peer: Peer
    mark: str | None
    is_host: bool
    wants_overlay: bool = False
    rematch: str | None = None


@dataclass
class Takeback:
    """A request to go back to move `target`, which the seats in `waiting` have yet to allow."""

    seat: int
    target: int
    revision: int
    waiting: set[int] = field(default_factory=set)


class Room:
    """Without a `seating` the game is the host's own, and the host plays every person's seat."""

    def __init__(self, table: LiveGame, seating: Seating | None, store: Store, address: str) -> None:
        self.table, self.seating = table, seating
        self.members: list[Member] = []
        self.is_replaced = False
        self._store, self._address = store, address
        self._takeback: Takeback | None = None

    def enter(self, member: Member) -> None:
        # Spectators cannot crowd out the players, nor one player everyone else.
        is_player = member.is_host or bool(self.seats_of(member))
        rivals = [each for each in self.members if each.mark == member.mark] if is_player else self.members
        if len(rivals) >= MAX_PEERS_A_ROOM:
            raise LimitError(f"this game already has {MAX_PEERS_A_ROOM} windows open on it")
        self.members.append(member)
        if len(self.members) == 1:
            self._hold_clock()
            self.table.watch(self.broadcast)
        self.broadcast()

    def leave(self, member: Member) -> None:
        self.members.remove(member)
        if not self.members:
            self.table.unwatch(self.broadcast)
        self.broadcast()

    def broadcast(self) -> None:
        for member in self.members:
            member.peer.send(partial(self._view, member), replacing="state")

    def seats_of(self, member: Member) -> set[int]:
        return self.seating.seats_of(member.mark) if self.seating else self.table.people

    def require_seat(self, member: Member) -> set[int]:
        seats = self.seats_of(member)
        if self.seating and not seats:
            raise ForbiddenError("you are watching this game, not playing in it")
        return seats

    def require_private(self, what: str) -> None:
        if self.seating:
            raise ForbiddenError(f"a game with friends has no {what}")

    def play(self, member: Member, move: str, revision: int) -> None:
        seats, match = self.require_seat(member), self.table.match
        if match.state.is_over:
            raise IllegalMoveError("the game is over")
        if match.state.turn not in seats:
            raise IllegalMoveError(f"it is {match.seats[match.state.turn].name}'s turn")
        if revision != self.table.revision:
            raise StaleGameError("the board changed before your move arrived; look again")
        self.table.play(move)

    def undo(self, member: Member) -> None:
        """Undo, or where other people play, ask them first."""
        seats = self.require_seat(member)
        if not self.seating:
            return self.table.undo()
        if self._is_closed:
            raise IllegalMoveError("the next game has begun, so this one stands")
        if self.seating.open_seats:
            raise IllegalMoveError("a takeback needs the consent of every seat, and one is empty")
        target = self.table.undo_target(seats)
        if target is None:
            raise IllegalMoveError("you have no move to take back")
        others = {seat for seat, owner in self.seating.owners.items() if owner != member.mark}
        self._takeback = Takeback(self.table.match.states[target].turn, target, self.table.revision, others)
        return self._settle_takeback()

    def answer_takeback(self, member: Member, allow: bool) -> None:
        seats, takeback = self.require_seat(member), self._pending_takeback()
        if not takeback or not seats & takeback.waiting:
            raise IllegalMoveError("no one is waiting for your answer")
        if allow:
            takeback.waiting -= seats
            return self._settle_takeback()
        self._takeback = None
        reason = f"{self.table.match.seats[min(seats)].name} would rather play on."
        for asker in self.members:
            if takeback.seat in self.seats_of(asker):
                asker.peer.send({"type": "refused", "reason": reason})
        return self.broadcast()

    def sit(self, member: Member, seat: int, wish: Seat) -> None:
        if not self.seating or seat not in self.seating.open_seats:
            raise ForbiddenError("that seat is taken")
        if self.table.match.state.is_over:
            raise IllegalMoveError("the game is over; take a seat in the rematch")
        if member.mark is None:
            raise ForbiddenError("a seat is remembered by a cookie, so allow cookies for this site")
        seats = list(self.table.match.seats)
        seats[seat] = replace(seats[seat], name=wish.name, color=wish.color or seats[seat].color)
        self.table.match.seats = complete_seats(seats, len(seats))
        self.table.save()
        self._set_owner(seat, member.mark)

    def vacate(self, member: Member, seat: int) -> None:
        """A player leaves their own seat, or the host frees one whose player is gone."""
        if not self.seating or seat not in self.seating.owners:
            raise ForbiddenError("that seat cannot be left")
        if not member.is_host and seat not in self.seats_of(member):
            raise ForbiddenError("only the host can free another player's seat")
        self._set_owner(seat, None)

    def lead_on_to(self, match_id: str) -> None:
        """Offer friends the game that follows this one."""
        if self.seating:
            self.seating.rematch, self._takeback = match_id, None
            self.save_seating()
            self.broadcast()

    def save_seating(self) -> None:
        if self.seating:
            with contextlib.suppress(StoreError):  # The table's own saves give the warning.
                self._store.save_room(self.table.match.id, self.seating.to_json())

    @property
    def _is_closed(self) -> bool:
        return bool(self.seating and self.seating.rematch and self.table.match.state.is_over)

    def _set_owner(self, seat: int, mark: str | None) -> None:
        assert self.seating
        self.seating.owners[seat] = mark
        self._takeback = None
        self.save_seating()
        self._hold_clock()
        self.broadcast()

    def _hold_clock(self) -> None:
        self.table.hold_clock(bool(self.seating and self.seating.open_seats))

    def _pending_takeback(self) -> Takeback | None:
        """A request lapses as soon as the game moves on."""
        return self._takeback if self._takeback and self._takeback.revision == self.table.revision else None

    def _settle_takeback(self) -> None:
        if self._takeback and not self._takeback.waiting:
            self.table.go_back(self._takeback.target)
        self.broadcast()

    def _view(self, member: Member) -> JsonObject:
        state, mine = self.table.match.state, self.seats_of(member)
        view = {"type": "state", **table_view(self.table), "mine": sorted(mine)}
        if member.wants_overlay and isinstance(state, Claim):
            view["overlay"] = overlay_view(state)
        if seating := self.seating:
            present = set().union(*map(self.seats_of, self.members))
            takeback = self._pending_takeback()
            view["canUndo"] = not self._is_closed and self.table.undo_target(mine) is not None
            view["room"] = {
                "link": f"{self._address}/play/{self.table.match.id}?invitation={seating.invitation}",
                "open": seating.open_seats,
                "away": [seat for seat, owner in seating.owners.items() if owner and seat not in present],
                "spectators": sum(not self.seats_of(each) for each in self.members),
                "takeback": takeback and {"seat": takeback.seat, "waiting": sorted(takeback.waiting)},
                "rematch": seating.rematch,
            }
        return view
