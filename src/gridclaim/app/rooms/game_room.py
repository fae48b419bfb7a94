"""A live game and the browsers around it."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Protocol

from gridclaim.app.access import ForbiddenError
from gridclaim.app.protocol.messages import GameState, RoomState
from gridclaim.app.rooms.audience import Audience, Member
from gridclaim.app.rooms.takeback import Takeback
from gridclaim.app.views import state_view
from gridclaim.core.errors import IllegalMoveError
from gridclaim.play.live.game import LiveGame, StaleGameError
from gridclaim.play.match.party import Party
from gridclaim.play.match.seats import Seat, complete_seats
from gridclaim.play.storage.rows import SavedGame


@dataclass(eq=False)
class GameMember(Member):
    wants_overlay: bool = False


class Neighbours(Protocol):
    """What a room needs of the other games."""

    address: str

    def create(self, saved: SavedGame) -> None: ...

    def opened(self, game_id: str) -> contextlib.AbstractAsyncContextManager["GameRoom"]: ...


class GameRoom(Audience[GameMember]):
    """Without a party the game is its owner's alone, who plays every person's seat."""

    full = "this game already has {} windows open on it"

    def __init__(
        self, game: LiveGame, neighbours: Neighbours, on_change: Callable[["GameRoom"], None]
    ) -> None:
        super().__init__()
        self.game, self.neighbours = game, neighbours
        self.is_replaced = False
        self._on_change = on_change
        self._is_watching = False
        self._takeback: Takeback | None = None
        self._private_next: str | None = None

    @property
    def party(self) -> Party | None:
        return self.game.saved.party

    @property
    def is_private(self) -> bool:
        return self.party is None

    @property
    def next_game(self) -> str | None:
        return self.party.next_game if self.party else self._private_next

    def seats_of(self, member: Member) -> set[int]:
        return self.party.seats_of(member.mark) if self.party else self.game.people

    def is_player(self, member: GameMember) -> bool:
        return self.is_private or bool(self.seats_of(member))

    def has_a_place(self, member: GameMember) -> bool:
        return member.is_host or self.is_player(member)

    def company_changed(self) -> None:
        if bool(self.members) != self._is_watching:
            self._is_watching = not self._is_watching
            (self.game.watch if self._is_watching else self.game.unwatch)(self._game_changed)
        self.broadcast()

    async def settle(self) -> None:
        await self.game.stored()

    def play(self, member: GameMember, move: str, revision: int) -> None:
        match = self.game.match
        if match.is_over:
            raise IllegalMoveError("the game is over")
        if match.state.turn not in self.seats_of(member):
            raise IllegalMoveError(f"it is {match.seats[match.state.turn].name}'s turn")
        if revision != self.game.revision:
            raise StaleGameError("the board changed before your move arrived; look again")
        self.game.play(move)

    def undo(self, member: GameMember) -> None:
        """Undo, or where other people play, ask them first."""
        if not self.party:
            return self.game.undo()
        if self._is_closed:
            raise IllegalMoveError("the next game has begun, so this one stands")
        if self.party.open_seats:
            raise IllegalMoveError("a takeback needs the consent of every seat, and one is empty")
        seats = self.seats_of(member)
        if (target := self.game.undo_target(seats)) is None:
            raise IllegalMoveError("you have no move to take back")
        others = set(self.party.holders) - seats
        self._takeback = Takeback(self.game.match.states[target].turn, target, self.game.revision, others)
        return self._settle_takeback(self._takeback)

    def answer_takeback(self, member: GameMember, allow: bool) -> None:
        seats, takeback = self.seats_of(member), self._pending_takeback
        if not takeback or not seats & takeback.waiting:
            raise IllegalMoveError("no one is waiting for your answer")
        if allow:
            takeback.waiting -= seats
            return self._settle_takeback(takeback)
        self._takeback = None
        reason = f"{self.game.match.seats[min(seats)].name} would rather play on."
        for asker in self.members:
            if takeback.seat in self.seats_of(asker):
                asker.peer.send({"type": "refused", "reason": reason})
        return self.broadcast()

    def sit(self, member: GameMember, seat: int, wish: Seat) -> None:
        if not self.party or seat not in self.party.open_seats:
            raise ForbiddenError("that seat is taken")
        if self.game.match.is_over:
            raise IllegalMoveError("the game is over; take a seat in the rematch")
        if member.mark is None:
            raise ForbiddenError("a seat is remembered by a cookie, so allow cookies for this site")
        seats = list(self.game.match.seats)
        seats[seat] = replace(seats[seat], name=wish.name, color=wish.color or seats[seat].color)
        self.game.match.seats = complete_seats(seats, len(seats))
        self._seat(self.party, seat, member.mark)

    def vacate(self, member: GameMember, seat: int) -> None:
        """A player leaves their own seat, or the host frees one whose player is gone."""
        if not self.party or seat not in self.party.holders:
            raise ForbiddenError("that seat cannot be left")
        if not member.is_host and seat not in self.seats_of(member):
            raise ForbiddenError("only the host can free another player's seat")
        self._seat(self.party, seat, None)

    def rematch(self) -> str:
        """The id of the next game. Whoever asks first makes it, so a double click and a friend get the same."""
        if self.next_game:
            return self.next_game
        if self.party and not self.game.match.is_over:
            raise IllegalMoveError("finish this game first")
        match = self.game.kind.rematch(self.game.match)
        party = self.party and replace(self.party, holders=dict(self.party.holders))
        self.neighbours.create(SavedGame(match, self.game.saved.owner, party))
        self.lead_on_to(match.id)
        return match.id

    def lead_on_to(self, game_id: str | None) -> None:
        """Offer the game that follows this one, or withdraw it."""
        if self.party:
            self.party.next_game, self._takeback = game_id, None
            self.game.save()
        else:
            self._private_next = game_id

    async def state_for(self, member: GameMember) -> GameState:
        with contextlib.suppress(StaleGameError):  # Whoever made the change is told.
            await self.game.stored()
        state = state_view(self.game, self.seats_of(member), member.wants_overlay)
        if self.party:
            state["canUndo"] &= not self._is_closed
            state["room"] = self._room_state(self.party)
        return state

    @property
    def _is_closed(self) -> bool:
        return bool(self.party and self.next_game and self.game.match.is_over)

    @property
    def _pending_takeback(self) -> Takeback | None:
        return self._takeback if self._takeback and self._takeback.revision == self.game.revision else None

    def _game_changed(self) -> None:
        self._on_change(self)
        self.broadcast()

    def _seat(self, party: Party, seat: int, mark: str | None) -> None:
        party.holders[seat], self._takeback = mark, None
        self.game.save()

    def _settle_takeback(self, takeback: Takeback) -> None:
        if not takeback.waiting:
            self.game.go_back(takeback.target)
        self.broadcast()

    def _room_state(self, party: Party) -> RoomState:
        present, takeback = set[int]().union(*map(self.seats_of, self.members)), self._pending_takeback
        return {
            "link": f"{self.neighbours.address}/play/{self.game.match.id}?invitation={party.invitation}",
            "open": party.open_seats,
            "away": [seat for seat, holder in party.holders.items() if holder and seat not in present],
            "spectators": sum(not self.seats_of(each) for each in self.members),
            "takeback": None
            if takeback is None
            else {
                "seat": takeback.seat,
                "waiting": sorted(takeback.waiting),
                "words": takeback.words(self.game),
            },
            "rematch": party.next_game,
        }
