"""What sits on a Raspberry Pi's pins: buttons, potentiometers and a servo. Pins have BCM numbers."""

import math
import time
import warnings
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any

from gridclaim.hardware.controls import Button, Control, Press
from gridclaim.hardware.device import Device, Report, library

_KNOB_SECONDS, _KNOB_SMOOTHING, _KNOB_STEP = 0.04, 0.25, 0.015
_SERVO_SECONDS, _SERVO_EASING_SECONDS = 0.02, 0.4

# gpiozero picks its pin driver on first use, and the knobs share a bus: one thread at a time.
_driver = Lock()


class _PinDevice(Device):
    def __init__(self, name: str, report: Report) -> None:
        super().__init__(name, report)
        self._gpiozero = library("gpiozero", "A GPIO pin")

    def _open(self, kind: str, *arguments: object, **options: object) -> Any:
        with _driver, warnings.catch_warnings():
            # It warns of each driver that it tries, on every retry. The fault is reported once instead.
            warnings.simplefilter("ignore")
            return getattr(self._gpiozero, kind)(*arguments, **options)


class Debouncer:
    """A press counts at once, but only if the contact was still before it. That covers a bouncing release."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._last_edge = seconds, -math.inf

    def is_press(self, closed: bool, now: float) -> bool:
        was_still = now - self._last_edge >= self._seconds
        self._last_edge = now
        return closed and was_still


class Buttons(_PinDevice):
    """One control. Each button joins its pin to ground."""

    def __init__(
        self,
        report: Report,
        press: Press,
        control: Control,
        pins: Mapping[Button, int],
        debounce_seconds: float,
    ) -> None:
        super().__init__(control.name, report)
        self._press, self._pins, self._debounce_seconds = partial(press, control), pins, debounce_seconds

    def work(self) -> None:
        with ExitStack() as opened:
            for button, pin in self._pins.items():
                switch = opened.enter_context(self._open("DigitalInputDevice", pin, pull_up=True))
                switch.when_activated, switch.when_deactivated = self._edge_handlers(button)
            self._note_working()
            self._stopping.wait()

    def _edge_handlers(self, button: Button) -> tuple[Callable[[], None], Callable[[], None]]:
        contact = Debouncer(self._debounce_seconds)

        def edge(closed: bool) -> None:
            if contact.is_press(closed, time.monotonic()):
                self._press(button)

        return lambda: edge(True), lambda: edge(False)


class Smoother:
    """Averages a noisy reading, and speaks only when it has really moved, so a still knob overrides nothing."""

    def __init__(self) -> None:
        self._average: float | None = None
        self._told = math.inf

    def feed(self, reading: float) -> float | None:
        average = reading if self._average is None else self._average
        self._average = average = average + _KNOB_SMOOTHING * (reading - average)
        if abs(average - self._told) < _KNOB_STEP:
            return None
        self._told = average
        # The last step before either end is stretched to it, or the ends could not be reached.
        return min(1.0, max(0.0, (average - 2 * _KNOB_STEP) / (1 - 4 * _KNOB_STEP)))


class Knob(_PinDevice):
    """A potentiometer on a channel of an MCP3008. `turned` gets its position from 0 to 1."""

    def __init__(self, name: str, report: Report, channel: int, turned: Callable[[float], None]) -> None:
        super().__init__(name, report)
        self._channel, self._turned = channel, turned

    def work(self) -> None:
        smoother = Smoother()
        with self._open("MCP3008", channel=self._channel) as converter:
            self._note_working()
            while not self._stopping.wait(_KNOB_SECONDS):
                with _driver:
                    reading = converter.value
                if (position := smoother.feed(reading)) is not None:
                    self._turned(position)


@dataclass
class Glide:
    """An angle that eases in and out, under a top speed, and never overshoots a steady target."""

    angle: float
    top_speed: float

    def __post_init__(self) -> None:
        self._lead = self.angle

    def advance(self, target: float, seconds: float) -> float:
        reach = self.top_speed * seconds
        self._lead += max(-reach, min(reach, target - self._lead))
        self.angle += (self._lead - self.angle) * min(1, seconds / _SERVO_EASING_SECONDS)
        return self.angle


class Servo(_PinDevice):
    """Glides to `target`. `travel` is the angle between the shortest and longest pulse; negative reverses it."""

    def __init__(
        self, report: Report, pin: int, travel: float, pulse_seconds: tuple[float, float], glide: Glide
    ) -> None:
        super().__init__("servo", report)
        self.target = glide.angle
        self._pin, self._travel, self._pulse_seconds, self._glide = pin, travel, pulse_seconds, glide

    def work(self) -> None:
        shortest, longest = self._pulse_seconds
        with self._open(
            "Servo", self._pin, initial_value=None, min_pulse_width=shortest, max_pulse_width=longest
        ) as motor:
            self._note_working()
            while not self._stopping.wait(_SERVO_SECONDS):
                position = 2 * self._glide.advance(self.target, _SERVO_SECONDS) / self._travel
                motor.value = max(-1, min(1, position))
            motor.detach()
