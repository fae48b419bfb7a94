"""The people around the cube, and the frames and news that go to their pages."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from gridclaim.app.cube.snapshot import restore, snapshot
from gridclaim.app.cube.view import scene_of
from gridclaim.app.protocol.answers import CubeInvitations
from gridclaim.app.protocol.messages import Companion, CubeHardware, CubeRole, CubeScene, CubeState
from gridclaim.app.rooms.audience import Audience, Member
from gridclaim.app.rooms.peer import Peer
from gridclaim.core.errors import GridclaimError
from gridclaim.formats.syntax.fields import JsonObject, list_of, required
from gridclaim.lights.renderer import Frame
from gridclaim.play.cube.driver import Driver
from gridclaim.play.cube.loop import CubeLoop
from gridclaim.play.cube.options import Options
from gridclaim.play.rig.rig import Rig
from gridclaim.play.storage.store import Store

_SCREEN_FPS = 30
_INVITED: tuple[CubeRole, ...] = ("player", "spectator")


@dataclass(eq=False)
class CubeMember(Member):
    """Its name holds its seat, and only its browser's secret token leads to that name."""

    name: str
    role: CubeRole
    is_pad: bool


class _Browser(NamedTuple):
    mark: str
    role: str
    is_pad: bool


class CubeRoom(Audience[CubeMember]):
    """With a rig, the game runs whether or not anyone looks. Without one, it waits for a page.

    A game without a rig is saved, so it survives a restart. A rig's is not, as it can end with no page there.
    """

    full = "the cube is full: it takes {} players and spectators"

    def __init__(self, store: Store, secret: Callable[[str], str]) -> None:
        super().__init__()
        self.keys = {role: secret(f"cube {role}") for role in _INVITED}
        self.rig: Rig | None = None
        self.driver = Driver(CubeLoop(Options()), 2 * _SCREEN_FPS)
        self._names: dict[_Browser, str] = {}
        self._event_loop: asyncio.AbstractEventLoop | None = None
        self._frames_drawn = 0
        self._drawn_for: object = None
        self._drawn: CubeScene | None = None
        self._sent: tuple[CubeScene, dict[str, str]] | None = None
        self._sent_lights = b""
        self._is_news_due = False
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

    def links(self, address: str) -> CubeInvitations:
        player, spectator = (f"?invitation={self.keys[role]}" for role in _INVITED)
        return {
            "player": f"{address}/cube{player}",
            "spectator": f"{address}/cube{spectator}",
            "pad": f"{address}/cube/pad{player}",
        }

    def member(
        self, peer: Peer, mark: str, player: int | None, role: CubeRole, *, is_pad: bool
    ) -> CubeMember:
        """A browser keeps its name while it is here or holds a seat."""
        here = {each.name for each in self.members}
        with self.driver.locked() as loop:
            self._names = {
                browser: name
                for browser, name in self._names.items()
                if name in here or loop.seating.players_held_by(name)
            }
        names = (f"{'Phone' if is_pad else 'Screen'} {number}" for number in itertools.count(1))
        free = next(name for name in names if name not in self._names.values())
        name = self._names.setdefault(_Browser(mark, role, is_pad), free)
        return CubeMember(peer, mark, player, role == "host", name, role, is_pad)

    def is_player(self, member: CubeMember) -> bool:
        return member.role != "spectator"

    def has_a_place(self, member: CubeMember) -> bool:
        return member.is_host

    def company_changed(self) -> None:
        self._is_news_due, self._sent_lights = True, b""
        if self.members:
            self._event_loop = asyncio.get_running_loop()
            self.driver.start()
            return
        with self.driver.locked() as loop:
            self._event_loop = None
            if self.rig is None:
                loop.pause()
        if self.rig is None:
            self.driver.stop()
            self._save()

    async def state_for(self, member: CubeMember) -> CubeState:
        assert self._sent
        scene, faults = self._sent
        holders = [set(player["holders"]) for player in scene["players"]]
        people = [seat for seat, player in enumerate(scene["players"]) if not player["level"]]
        other_screens = {name for browser, name in self._names.items() if not browser.is_pad} - {member.name}
        followed = [seat for seat in people if not holders[seat] or holders[seat] - other_screens]
        rig = self.rig if member.is_host else None
        return {
            **scene,
            "type": "state",
            "you": member.name,
            "role": member.role,
            "mine": [seat for seat in people if member.name in holders[seat]],
            "followed": followed or people,
            "company": list(
                {each.name: Companion(name=each.name, role=each.role) for each in self.members}.values()
            ),
            "hardware": CubeHardware(leds=bool(rig.outputs), gamepads=rig.has_gamepads) if rig else None,
            "faults": faults if rig else {},
        }

    def _save(self) -> None:
        with self.driver.locked() as loop:
            game = snapshot(loop)
        if game:
            game["members"] = [browser._asdict() | {"name": name} for browser, name in self._names.items()]
        if game != self._saved:
            self._store.save_cube(game)
            self._saved = game

    def _take_up(self) -> None:
        if saved := self._store.load_cube():
            self._saved = saved
            for each in list_of(saved, "members", dict):
                browser = _Browser(
                    required(each, "mark", str), required(each, "role", str), required(each, "is_pad", bool)
                )
                self._names[browser] = required(each, "name", str)
            with self.driver.locked() as loop:
                restore(loop, saved)

    def _display(self, loop: CubeLoop, frame: Frame) -> None:
        """On the driver's thread. A tick goes out at once; frames between ticks, at a screen's rate."""
        if self._event_loop is None:
            return
        self._frames_drawn += 1
        seats = tuple(map(tuple, loop.seating.seats))
        drawn_for = (loop.match, loop.cube.turns, loop.phase, loop.countdown, loop.options, seats)
        if drawn_for != self._drawn_for or self._drawn is None:
            self._drawn_for, self._drawn = (
                drawn_for,
                scene_of(loop, self._drawn["facing"] if self._drawn else 0),
            )
        elif self._frames_drawn % max(1, self.driver.fps // _SCREEN_FPS):
            return
        news = self._drawn, dict(self.rig.faults) if self.rig else {}
        lights = b"".join(part.tobytes() for part in (frame.pixels, frame.marks, frame.strip))
        self._event_loop.call_soon_threadsafe(self._publish, news, lights)

    def _publish(self, news: tuple[CubeScene, dict[str, str]], lights: bytes) -> None:
        if news != self._sent or self._is_news_due:
            self._sent, self._is_news_due = news, False
            if self.rig is None:
                self._save()
            self.broadcast()
        if lights != self._sent_lights:
            self._sent_lights = lights
            for member in self.members:
                if not member.is_pad:
                    member.peer.send(lights, replacing="frame")
