"""Idle, countdown, play, result, idle. The loop has no clock or thread: its owner tells it how time passes."""

import random
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from enum import StrEnum

from gridclaim.core.cube import Cube, Direction
from gridclaim.core.errors import IllegalMoveError
from gridclaim.engines.cube import CubePlayer
from gridclaim.hardware.controls import Button, Control
from gridclaim.lights.flashes import FlashGuard
from gridclaim.lights.renderer import Frame, Renderer
from gridclaim.play.cube.options import Options
from gridclaim.play.cube.seating import Seating
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import Seat
from gridclaim.play.match.stopwatch import Stopwatch

COUNTDOWN_SECONDS = 3
RESULT_SECONDS = 10
# Players still hammer their keys when time runs out, which must not start a rematch.
RESULT_DEAF_SECONDS = 2
# The board stands still for this long before it moves, so that players can find their heads.
HOLD_SECONDS = 0.7
ABANDON_SECONDS = 600
QUEUED_PRESSES = 2
# After a stall the game resumes where it was. Catching up would crash players who could not steer.
_LONGEST_STEP = 0.25
_ROUNDING = 1e-9


class Phase(StrEnum):
    IDLE = "idle"
    COUNTDOWN = "countdown"
    PLAY = "play"
    PAUSED = "paused"
    RESULT = "result"
    TEST = "test"


class CubeLoop:
    """`match` is the game on show. `finished` is the latest that was played to its end, and goes to `on_finish`."""

    def __init__(self, options: Options, seed: int | None = None) -> None:
        self.options = options
        self.on_finish: Callable[[Match[Cube]], None] = lambda _: None
        self.finished: Match[Cube] | None = None
        self.seating = Seating()
        self.phase = Phase.IDLE
        self._flash_guard = FlashGuard(0)
        self._random = random.Random(seed)
        self._now = self._phase_began = self._tick_progress = self._seconds_played = 0.0
        self._show(self._new_match())

    @property
    def cube(self) -> Cube:
        return self.match.state

    @property
    def is_running(self) -> bool:
        return self.phase in (Phase.COUNTDOWN, Phase.PLAY, Phase.PAUSED)

    @property
    def is_replay(self) -> bool:
        return self._script is not None

    @property
    def countdown(self) -> int:
        return COUNTDOWN_SECONDS - int(self._phase_seconds) if self.phase == Phase.COUNTDOWN else 0

    @property
    def seconds_left(self) -> float:
        return (self.cube.setup.ticks - self.cube.turns) / self.options.speed

    def configure(self, options: Options) -> None:
        is_new_setup = options.setup != self.options.setup
        self.options = options
        if is_new_setup and not self.is_running:
            self.stop()

    def press(self, control: Control, button: Button) -> None:
        """A new press. Whoever calls this leaves out a key's auto-repeat."""
        if self.phase == Phase.IDLE or (self.is_replay and self.is_running and button == Button.START):
            self.start([control])
        elif self.phase == Phase.RESULT and self._phase_seconds >= RESULT_DEAF_SECONDS:
            self.start([control]) if self.seating.player_of(control) is None else self.rematch()
        elif self.phase == Phase.COUNTDOWN:
            self.seating.join(control, is_open=True)
            self._show(self._new_match())
        elif self.is_running and (player := self.seating.join(control, is_open=False)) is not None:
            if self.phase == Phase.PAUSED:
                self.resume()
            elif button == Button.PAUSE:
                self.pause()
            elif button != Button.START:
                self._queue(player, Direction[button.name])

    def start(self, controls: Iterable[Control]) -> None:
        """Count down to a new game with these controls. Others may join until it begins."""
        self.seating = Seating()
        for control in controls:
            self.seating.join(control, is_open=True)
        self.rematch()

    def rematch(self) -> None:
        if not any(self.seating.humans):
            raise IllegalMoveError("there is no game to play again")
        self._show(self._new_match())
        self._enter(Phase.COUNTDOWN)

    def leave(self, holder: str) -> None:
        """Free a person's seat. In a game the computer takes it over, unless nobody is left."""
        held = self.seating.players_held_by(holder)
        self.seating.leave(holder)
        if not held or not self.is_running or self.is_replay:
            return
        if not any(self.seating.humans):
            self.stop()
        elif self.phase == Phase.COUNTDOWN:
            self._show(self._new_match())
        else:
            self.match.seats = self._new_match().seats
            self._seat_computers()

    def replay(self, match: Match[Cube]) -> None:
        self._show(Match(match.start, match.seats), script=iter(match.moves))
        self._enter(Phase.PLAY)

    def take_up(self, match: Match[Cube], seating: Seating) -> None:
        """Go on with a game that was interrupted. It waits, paused, for its players."""
        self.seating = seating
        self._show(match)
        self._seconds_played = match.state.turns / self.options.speed
        self._enter(Phase.PAUSED)

    def pause(self) -> None:
        if self.phase in (Phase.COUNTDOWN, Phase.PLAY):
            self._enter(Phase.PAUSED)

    def resume(self) -> None:
        if self.phase == Phase.PAUSED:
            self._enter(Phase.PLAY)

    def stop(self) -> None:
        """Give up any game, and go idle."""
        self.seating = Seating()
        self._show(self._new_match())
        self._enter(Phase.IDLE)

    def show_test_pattern(self) -> None:
        self.stop()
        self._enter(Phase.TEST)

    def advance(self, seconds: float) -> None:
        seconds = min(seconds, _LONGEST_STEP)
        self._now += seconds
        if self.phase == Phase.COUNTDOWN and self._phase_seconds >= COUNTDOWN_SECONDS:
            self._enter(Phase.PLAY)
        elif self.phase == Phase.RESULT and self._phase_seconds >= RESULT_SECONDS:
            self._enter(Phase.IDLE)
        elif self.phase == Phase.PAUSED and self._phase_seconds >= ABANDON_SECONDS:
            self.stop()
        elif self.phase == Phase.PLAY and self._phase_seconds > HOLD_SECONDS:
            self._seconds_played += seconds
            self._tick_progress += seconds * self.options.speed
            if self._tick_progress >= 1 - _ROUNDING:
                self._tick_progress = max(0, self._tick_progress - 1) % 1
                self._tick()

    def think(self) -> None:
        """Let the computer choose for the next tick. Calling this just after a frame keeps the next on time."""
        if self.phase == Phase.PLAY:
            for player, computer in self._computers.items():
                if not self._queues[player]:
                    self._queues[player].append(computer.choose(self.cube))

    def frame(self) -> Frame:
        frame = self._draw()
        if len(frame.pixels) != self._flash_guard.pixels:
            self._flash_guard = FlashGuard(len(frame.pixels))
        return replace(frame, pixels=self._flash_guard.calmed(frame.pixels, self._now))

    def _draw(self) -> Frame:
        match self.phase:
            case Phase.IDLE:
                return self._renderer.idle(self._now)
            case Phase.COUNTDOWN:
                return self._renderer.countdown(self.countdown, self.seating.humans)
            case Phase.RESULT:
                return self._renderer.result(self._now, self._phase_seconds)
            case Phase.TEST:
                return self._renderer.test_pattern(self._now)
        return self._renderer.play(self._now, paused=self.phase == Phase.PAUSED)

    @property
    def _phase_seconds(self) -> float:
        return self._now - self._phase_began

    def _enter(self, phase: Phase) -> None:
        self.phase, self._phase_began = phase, self._now

    def _new_match(self) -> Match[Cube]:
        humans = self.seating.humans if any(self.seating.humans) else (True, True)
        seats = [
            Seat(color=color, level=None if is_human else self.options.level)
            for color, is_human in zip(self.options.colors, humans, strict=True)
        ]
        return Match(Cube(self.options.setup), seats)

    def _show(self, match: Match[Cube], script: Iterator[str] | None = None) -> None:
        self.match, self._script = match, script
        self._renderer = Renderer(match.state, [seat.color for seat in match.seats], self.options.strip_leds)
        self._queues: list[deque[Direction | None]] = [deque(), deque()]
        self._tick_progress = self._seconds_played = 0.0
        self._seat_computers()

    def _seat_computers(self) -> None:
        self._computers = {
            player: CubePlayer(player, seat.level, self._random.getrandbits(32))
            for player, seat in enumerate(self.match.seats)
            if seat.level and not self.is_replay
        }

    def _queue(self, player: int, direction: Direction) -> None:
        queue, runner = self._queues[player], self.cube.runners[player]
        # A press that would change nothing must not use up a tick that the next press needs.
        is_a_turn = direction != (queue[-1] if queue else runner.heading)
        if is_a_turn and (queue or runner.accepts(direction)) and len(queue) < QUEUED_PRESSES:
            queue.append(direction)

    def _tick(self) -> None:
        self.think()
        steers = [queue.popleft() if queue else None for queue in self._queues]
        move = "".join("." if steer is None else steer.name[0] for steer in steers)
        if self._script is not None and not (move := next(self._script, "")):
            self._enter(Phase.RESULT)
            return
        self._renderer.observe(self.match.play(move), self._now)
        if self.cube.is_over:
            self.match.clock = Stopwatch(self._seconds_played)
            self._enter(Phase.RESULT)
            if not self.is_replay:
                self.finished = self.match
                self.on_finish(self.match)
