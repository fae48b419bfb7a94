"""The people around the cube, and the frames and news that go to their pages."""

import asyncio
import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import StrEnum
from functools import partial

from gridclaim.app.cube.snapshot import restore, snapshot
from gridclaim.app.cube.view import loop_view
from gridclaim.app.limits import MAX_PEERS_A_ROOM, LimitError
from gridclaim.app.peer import Peer
from gridclaim.app.seating import mark_of
from gridclaim.core.errors import GridclaimError
from gridclaim.formats.syntax.fields import JsonObject, list_of, required
from gridclaim.lights.renderer import Frame
from gridclaim.play.cube.driver import Driver
from gridclaim.play.cube.loop import CubeLoop
from gridclaim.play.cube.options import Options
from gridclaim.play.rig.rig import Rig
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.store import Store

_SCREEN_FPS = 30


class Role(StrEnum):
    HOST = "host"
    PLAYER = "player"
    SPECTATOR = "spectator"


@dataclass
class Member:
    """A browser. Its name holds its seat, and only its secret token leads to that name."""

    name: str
    role: Role
    is_pad: bool
    peers: list[Peer] = field(default_factory=list)


class CubeRoom:
    """With a rig, the game runs whether or not anyone looks. Without one, it waits for a page.

    It then also outlives the server. A rig's game does not, as it can end with no page there to note it.
    """

    def __init__(self, store: Store) -> None:
        # These outlive the program, so a printed QR code can stay on the cube.
        self.keys = {role: store.secret(f"cube {role}") for role in (Role.PLAYER, Role.SPECTATOR)}
        self.rig: Rig | None = None
        self.driver = Driver(CubeLoop(Options()), 2 * _SCREEN_FPS)
        self._members: dict[tuple[str, Role, bool], Member] = {}
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._frames_drawn = 0
        self._drawn_for: object = None
        self._view: JsonObject = {"facing": 0}
        self._sent_view: JsonObject = {}
        self._sent_lights = b""
        self._store = store
        self._saved: JsonObject | None = None
        self.driver.displays.append(self._display)
        # A game that cannot be taken up is no reason to keep the cube from starting.
        with suppress(GridclaimError, ValueError):
            self._take_up()

    def connect(self, rig: Rig) -> None:
        """Show the rig's game instead. Call this before the server runs."""
        self.rig, self.driver = rig, rig.driver
        self.driver.displays.append(self._display)

    def links(self, address: str) -> dict[str, str]:
        links = {str(role): f"{address}/cube?invitation={key}" for role, key in self.keys.items()}
        return links | {"pad": f"{address}/cube/pad?invitation={self.keys[Role.PLAYER]}"}

    @property
    def present(self) -> list[Member]:
        return [member for member in self._members.values() if member.peers]

    @contextmanager
    def visit(self, peer: Peer, token: str, role: Role, *, is_pad: bool) -> Iterator[Member]:
        if sum(len(member.peers) for member in self.present) >= MAX_PEERS_A_ROOM and role != Role.HOST:
            raise LimitError(f"the cube is full: it takes {MAX_PEERS_A_ROOM} players and spectators")
        member = self._member(mark_of(token) or "", role, is_pad)
        member.peers.append(peer)
        self._event_loop = asyncio.get_running_loop()
        self._company_changed()
        self.driver.start()
        try:
            yield member
        finally:
            member.peers.remove(peer)
            self._company_changed()
            if not self.present:
                self._empty()

    def _member(self, mark: str, role: Role, is_pad: bool) -> Member:
        with self.driver.locked() as loop:
            self._members = {
                key: member
                for key, member in self._members.items()
                if member.peers or loop.seating.players_held_by(member.name)
            }
        taken = {member.name for member in self._members.values()}
        kind = "Phone" if is_pad else "Screen"
        name = next(name for number in itertools.count(1) if (name := f"{kind} {number}") not in taken)
        return self._members.setdefault((mark, role, is_pad), Member(name, role, is_pad))

    def _company_changed(self) -> None:
        self._sent_view, self._sent_lights = {}, b""

    def _empty(self) -> None:
        with self.driver.locked() as loop:
            self._event_loop = None
            if self.rig is None:
                loop.pause()
        if self.rig is None:
            self.driver.stop()
            self._save()

    def _save(self) -> None:
        with self.driver.locked() as loop:
            game = snapshot(loop)
        if game:
            game["members"] = [
                {"mark": mark, "name": each.name, "role": each.role, "is_pad": each.is_pad}
                for (mark, _, _), each in self._members.items()
            ]
        if game != self._saved:
            with suppress(StoreError):  # Play goes on; a real-time game is no place for a warning.
                self._store.save_cube(game)
                self._saved = game

    def _take_up(self) -> None:
        if saved := self._store.load_cube():
            self._saved = saved
            for each in list_of(saved, "members", dict):
                role, is_pad = Role(required(each, "role", str)), required(each, "is_pad", bool)
                self._members[required(each, "mark", str), role, is_pad] = Member(
                    required(each, "name", str), role, is_pad
                )
            with self.driver.locked() as loop:
                restore(loop, saved)

    def _display(self, loop: CubeLoop, frame: Frame) -> None:
        """On the driver's thread. A tick goes out at once; frames between ticks, at a screen's rate."""
        if self._event_loop is None:
            return
        self._frames_drawn += 1
        seats = tuple(map(tuple, loop.seating.seats))
        drawn_for = (loop.match, loop.cube.turns, loop.phase, loop.countdown, loop.options, seats)
        if drawn_for != self._drawn_for:
            self._drawn_for, self._view = drawn_for, loop_view(loop, self._view["facing"])
        elif self._frames_drawn % max(1, self.driver.fps // _SCREEN_FPS):
            return
        view = self._view | {"faults": dict(self.rig.faults) if self.rig else {}}
        lights = b"".join(part.tobytes() for part in (frame.pixels, frame.marks, frame.strip))
        self._event_loop.call_soon_threadsafe(self._publish, view, lights)

    def _publish(self, view: JsonObject, lights: bytes) -> None:
        if view != self._sent_view and self.rig is None:
            self._save()
        for member in self.present:
            for peer in member.peers:
                if view != self._sent_view:
                    peer.send(partial(self._state_for, member, view), replacing="state")
                if lights != self._sent_lights and not member.is_pad:
                    peer.send(lights, replacing="frame")
        self._sent_view, self._sent_lights = view, lights

    def _state_for(self, member: Member, view: JsonObject) -> JsonObject:
        company = [{"name": each.name, "role": each.role} for each in self.present]
        hardware = self.rig and {"leds": bool(self.rig.outputs), "gamepads": self.rig.has_gamepads}
        private = {"hardware": hardware} if member.role == Role.HOST else {"hardware": None, "faults": {}}
        holders = [set(player["holders"]) for player in view["players"]]
        people = [seat for seat, player in enumerate(view["players"]) if not player["level"]]
        other_screens = {
            each.name for each in self._members.values() if not each.is_pad and each is not member
        }
        own = {
            "you": member.name,
            "role": member.role,
            "mine": [seat for seat in people if member.name in holders[seat]],
            "followed": [seat for seat in people if not holders[seat] or holders[seat] - other_screens]
            or people,
        }
        return view | private | own | {"type": "state", "company": company}
