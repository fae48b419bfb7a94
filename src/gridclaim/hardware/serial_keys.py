"""Keys over a serial line, as a plain serial terminal sends them."""

import contextlib
import re
import time

from gridclaim.hardware.controls import WASD_ORDER, Button, Control, Press, RepeatFilter
from gridclaim.hardware.device import Device, Report, library

GREETING = b"gridclaim cube: w a s d | i j k l or arrows | space starts | p pauses\r\n"

_KEYS = {
    **{bytes([key]): (0, button) for key, button in zip(b"wasd", WASD_ORDER, strict=True)},
    **{bytes([key]): (1, button) for key, button in zip(b"ijkl", WASD_ORDER, strict=True)},
    b" ": (2, Button.START),
    b"p": (2, Button.PAUSE),
}
_ARROWS = dict(zip(b"ADBC", WASD_ORDER, strict=True))
_ESCAPE = re.compile(rb"\x1b(?:\[[0-9;]{0,16}|O)(?P<final>[@-~])")
_UNFINISHED_ESCAPE = re.compile(rb"\x1b(?:\[[0-9;]{0,16}|O)?\Z")


def parse_keys(received: bytes) -> tuple[list[tuple[int, Button]], bytes]:
    """Each key as its set (0, 1, or 2 for both) and button, and any escape sequence that is still arriving."""
    keys, at = [], 0
    while at < len(received) and not _UNFINISHED_ESCAPE.match(received, at):
        if escape := _ESCAPE.match(received, at):
            arrow = _ARROWS.get(escape["final"][0])
            key, at = (1, arrow) if arrow else None, escape.end()
        else:
            key, at = _KEYS.get(received[at : at + 1].lower()), at + 1
        if key:
            keys.append(key)
    return keys, received[at:]


class SerialKeys(Device):
    """Two controls on one line. Given a player, both sets of keys steer that one."""

    def __init__(
        self, name: str, report: Report, press: Press, port: str, baud: int, player: int | None
    ) -> None:
        super().__init__(name, report)
        self._serial = library("serial", "A serial control")
        self._press, self._port, self._baud = press, port, baud
        self._controls = [Control(f"{name} {keys}", player, name) for keys in ("WASD", "IJKL")]
        self._controls.append(Control(name, player, name, steers=False))

    def work(self) -> None:
        filters, unfinished = [RepeatFilter() for _ in self._controls], b""
        with self._serial.Serial(self._port, self._baud, timeout=0.02, write_timeout=0.1) as line:
            self._note_working()
            while not self._stopping.is_set():
                received = line.read(max(1, line.in_waiting))
                if b"?" in received:
                    with contextlib.suppress(self._serial.SerialTimeoutException):
                        line.write(GREETING)
                keys, unfinished = parse_keys(unfinished + received)
                now = time.monotonic()
                for control, repeats in zip(self._controls, filters, strict=True):
                    if overdue := repeats.overdue(now):
                        self._press(control, overdue)
                for key_set, button in keys:
                    if filters[key_set].is_new(button, now):
                        self._press(self._controls[key_set], button)
