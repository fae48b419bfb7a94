"""The cube in the terminal, unfolded."""

import math
import time
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Grid, Horizontal
from textual.widgets import Button, Static

from gridclaim.console.cube_picture import SYMBOLS, picture, strip_text
from gridclaim.console.dialogs import Confirm
from gridclaim.console.help_screen import HelpScreen
from gridclaim.console.stacked_screen import StackedScreen
from gridclaim.core.cube.surface import SIDES_IN_PLAY
from gridclaim.hardware import controls
from gridclaim.hardware.controls import Control, RepeatFilter
from gridclaim.lights.renderer import Mark
from gridclaim.play.cube.loop import CubeLoop, Phase
from gridclaim.play.cube.options import LEVEL_NAMES, Options
from gridclaim.play.words import clock_time

_FPS = 20
_SHARED, _WASD, _ARROWS = (
    Control(name, holder="terminal", steers=name != "space") for name in ("space", "WASD", "arrows")
)
_KEYS = {key: (_WASD, button) for key, button in zip("wasd", controls.WASD_ORDER, strict=True)}
_KEYS |= {str(button): (_ARROWS, button) for button in controls.WASD_ORDER}
_ADVICE = {
    Phase.IDLE: "Press an arrow or W A S D to play. Leave your land, and come back to capture.",
    Phase.COUNTDOWN: "A second player joins with the other set of keys.",
    Phase.PLAY: "Enclose land, cut their trail, and keep off your own.",
    Phase.PAUSED: "Paused. Any steering key goes on.",
}


class CubeScreen(StackedScreen[None]):
    DEFAULT_CSS = """
    CubeScreen #status, CubeScreen #advice { height: 1; text-align: center; }
    CubeScreen #picture { height: 1fr; content-align: center middle; }
    CubeScreen #bar { height: 1; margin-top: 1; align-horizontal: center; }
    CubeScreen #pad { height: 2; width: 100%; align-horizontal: center; }
    CubeScreen #pad Grid { grid-size: 3 2; width: 18; }
    CubeScreen Button { min-width: 6; }
    CubeScreen #pad Button { margin-right: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        ("n", "new_game"),
        ("p,space", "pause"),
        ("c", "sides"),
        ("l", "level"),
        ("question_mark", "help"),
        ("escape,q", "leave"),
    ]
    AUTO_FOCUS = ""

    def __init__(self, options: Options | None = None) -> None:
        super().__init__()
        self.loop = CubeLoop(options or Options())
        self._repeats = {_WASD: RepeatFilter(), _ARROWS: RepeatFilter()}
        self._last_frame_at = time.monotonic()
        self._shown: object = None

    def compose(self) -> ComposeResult:
        yield Static(id="status")
        yield Static(id="picture")
        yield Static(id="advice")
        with Horizontal(id="pad"), Grid():
            for name, arrow in (
                (None, ""),
                ("up", "↑"),
                (None, ""),
                ("left", "←"),
                ("down", "↓"),
                ("right", "→"),
            ):
                yield Button(arrow, id=name, classes="steer", compact=True) if name else Static()
        with Horizontal(id="bar"):
            labels = {
                "new_game": "New (n)",
                "pause": "Pause (p)",
                "sides": "",
                "level": "",
                "help": "Help (?)",
                "leave": "Leave (q)",
            }
            for action, label in labels.items():
                yield Button(label, id=action, action=f"screen.{action}", compact=True)

    def on_mount(self) -> None:
        self._label_settings()
        self.set_interval(1 / _FPS, self._step)

    def on_screen_suspend(self) -> None:
        self.loop.pause()

    def on_key(self, event: events.Key) -> None:
        if self.is_active and (key := _KEYS.get(event.key.lower())):
            event.stop()
            if self._repeats[key[0]].is_new(key[1], time.monotonic()):
                self.loop.press(*key)

    @on(Button.Pressed, ".steer")
    def _steer_by_mouse(self, event: Button.Pressed) -> None:
        if self.is_active:
            self.loop.press(_ARROWS, controls.Button(str(event.button.id)))

    def action_pause(self) -> None:
        self.loop.press(_SHARED, controls.Button.PAUSE)

    def action_new_game(self) -> None:
        def start(is_sure: bool | None = True) -> None:
            if is_sure:
                self.loop.rematch() if any(self.loop.seating.humans) else self.loop.start([_SHARED])

        if self.loop.is_running:
            self.open(Confirm("Give up this game for a new one?").then(start))
        else:
            start()

    def action_sides(self) -> None:
        setup = self.loop.options.setup
        sides = _next(list(SIDES_IN_PLAY), setup.sides)
        self._configure(replace(self.loop.options, setup=replace(setup, sides=sides, starts=())))

    def action_level(self) -> None:
        self._configure(replace(self.loop.options, level=_next(list(LEVEL_NAMES), self.loop.options.level)))

    def action_help(self) -> None:
        self.open(HelpScreen("cube"))

    def action_leave(self) -> None:
        def leave(is_sure: bool | None) -> None:
            if is_sure:
                self.dismiss()

        question = "Leave the cube? This game will be lost." if self.loop.is_running else "Leave the cube?"
        self.open(Confirm(question).then(leave))

    def _configure(self, options: Options) -> None:
        self.loop.configure(options)
        self._label_settings()
        if self.loop.is_running:
            self.notify("That holds from the next game.", timeout=2)

    def _label_settings(self) -> None:
        labels = {
            "sides": f"Sides: {self.loop.options.setup.sides} (c)",
            "level": f"Computer: {LEVEL_NAMES[self.loop.options.level]} (l)",
        }
        # There are no buttons if the screen was closed before it was composed.
        for button in self.query("#sides, #level").results(Button):
            button.label = labels[str(button.id)]
            button.refresh(layout=True)  # Or it would keep its width when its label grows.

    def _step(self) -> None:
        now, loop = time.monotonic(), self.loop
        for control, repeats in self._repeats.items():
            if overdue := repeats.overdue(now):
                loop.press(control, overdue)
        loop.advance(now - self._last_frame_at)
        self._last_frame_at = now
        if self.is_current:
            self._draw()

    def _draw(self) -> None:
        loop, color, area = self.loop, not self.app.no_color, self.query_one("#picture", Static)
        frame = loop.frame()
        shown = (frame.pixels.tobytes(), area.size, loop.phase, loop.cube.turns, loop.match)
        if shown == self._shown:
            return
        self._shown = shown
        drawn = picture(frame, loop.cube.setup, area.size.width, area.size.height, color=color)
        if drawn is None and area.size:
            loop.pause()
        area.update(drawn or "The cube needs a larger window: 80 by 24 is enough.", layout=False)
        left = clock_time(math.ceil(loop.seconds_left))
        first, second = (self._score(player, color) for player in (0, 1))
        status = Text.assemble(first, "  ", strip_text(frame.strip, color=color), "  ", second)
        self.query_one("#status", Static).update(status.append(f"   {left}"), layout=False)
        self.query_one("#advice", Static).update(Text(self._advice(color)), layout=False)

    def _score(self, player: int, color: bool) -> str:
        seat, cube = self.loop.match.seats[player], self.loop.cube
        mark = seat.color if color else SYMBOLS[Mark.HEAD + player]
        name = seat.name if seat.name.lower() == mark else f"{seat.name} ({mark})"
        return f"{name} {cube.scores[player]}"

    def _advice(self, color: bool) -> str:
        loop = self.loop
        if outcome := loop.cube.outcome:
            winner = "A draw" if outcome.winner is None else f"{loop.match.seats[outcome.winner].name} wins"
            return f"{winner}: {outcome.reason}. Press n for a rematch."
        if loop.phase == Phase.PLAY and not color:
            sides = ", ".join(side.name.lower() for side in loop.cube.setup.surface.sides)
            return f"Heads X O, trails + *, land x o. Sides: {sides}."
        return _ADVICE[loop.phase]


def _next(choices: list[int], present: int) -> int:
    return choices[(choices.index(present) + 1) % len(choices)]
