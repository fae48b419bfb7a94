"""The settings of a new game, in the terminal app."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Label, Select

from gridclaim.console.dialogs import DIALOG_CSS, Dialog
from gridclaim.console.games import LOOKS
from gridclaim.core.errors import GridclaimError
from gridclaim.core.state import Board
from gridclaim.engines.players import MAX_LEVEL
from gridclaim.formats.position import parse_size
from gridclaim.play.games import KINDS
from gridclaim.play.games.kind import Settings
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import MAX_NAME_LENGTH, PLAYER_COLORS, Seat
from gridclaim.play.words import sentence

_PERSON, _NOBODY = 0, -1


class SettingsScreen(Dialog[tuple[Settings, Match[Board]] | None]):
    DEFAULT_CSS = (
        DIALOG_CSS.format(name="SettingsScreen")
        + """
    SettingsScreen .row { height: 1; margin-top: 1; }
    SettingsScreen .row > * { width: 1fr; margin-right: 1; }
    SettingsScreen .row > Label { width: 11; }
    SettingsScreen Input, SettingsScreen SelectCurrent { background: $panel; }
    SettingsScreen #problem { color: $text-error; }
    """
    )
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)")]
    AUTO_FOCUS = "#start"

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._kind, look = KINDS[settings.game], LOOKS[settings.game]
        self._presets, self._own_rows = look.presets(), look.setting_rows(settings)

    def compose(self) -> ComposeResult:
        settings = self._settings
        rows, cols = settings.size or self._kind.default_size
        presets = Select(
            [(name, name) for name in self._presets], prompt="Presets", id="preset", compact=True
        )
        with Vertical():
            yield Label(f"[b]New game of {self._kind.title}")
            yield _row("Size", Input(f"{rows}x{cols}", id="setting-size", compact=True), presets)
            yield from self._rows()
            yield Label(id="problem", markup=False)
            with Horizontal(classes="actions"):
                yield Button("Cancel (Esc)", id="cancel", compact=True)
                yield Button("Start", id="start", variant="primary", compact=True)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id == "preset" and event.value in self._presets:
            for name, value in self._presets[str(event.value)].items():
                self.query_one(f"#setting-{name}", Input).value = value

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if event.button.id == "start":
            self.on_input_submitted()
        else:
            self.dismiss(None)

    def on_input_submitted(self) -> None:
        try:
            settings = self._read()
            self.dismiss((settings, self._kind.new_match(settings)))
        except GridclaimError as error:
            self.query_one("#problem", Label).update(sentence(error))

    def _rows(self) -> Iterable[Widget]:
        for name, label, value, options in self._own_rows:
            if options is None:
                yield _row(label, Input(value, id=f"setting-{name}", restrict="[0-9]{0,3}", compact=True))
            else:
                yield _row(label, _select(f"setting-{name}", dict(options), value))
        if "seats" in self._kind.options:
            yield from self._seat_rows()
        if "points" in self._kind.options:
            yield _row(
                "",
                Checkbox("Squares are worth 1 to 9 points", self._settings.points, id="points", compact=True),
            )

    def _seat_rows(self) -> Iterable[Widget]:
        seats = self._settings.seats or (Seat(), Seat())
        kinds = {_PERSON: "Person"} | {level: f"Computer {level}" for level in range(1, MAX_LEVEL + 1)}
        spare = (color for color in PLAYER_COLORS if all(seat.color != color for seat in seats))
        for index in range(self._kind.most_players):
            seat = seats[index] if index < len(seats) else Seat()
            kind = (seat.level or _PERSON) if index < len(seats) else _NOBODY
            yield _row(
                f"Player {index + 1}",
                _select(f"kind{index}", kinds if index < 2 else {_NOBODY: "Nobody"} | kinds, kind),
                Input(seat.name, "Name", id=f"name{index}", max_length=MAX_NAME_LENGTH, compact=True),
                _select(
                    f"color{index}", {color: color for color in PLAYER_COLORS}, seat.color or next(spare)
                ),
            )

    def _read(self) -> Settings:
        def value(name: str) -> Any:
            control: Any = self.query_one(f"#{name}")
            return control.value

        chosen: dict[str, Any] = {"size": parse_size(value("setting-size")), "seed": None}
        for name, _, _, options in self._own_rows:
            chosen[name] = value(f"setting-{name}") if options else int(value(f"setting-{name}") or 0)
        if "seats" in self._kind.options:
            playing = [index for index in range(self._kind.most_players) if value(f"kind{index}") != _NOBODY]
            chosen["seats"] = tuple(
                Seat(value(f"name{index}"), value(f"color{index}"), value(f"kind{index}") or None)
                for index in playing
            )
        if "points" in self._kind.options:
            chosen["points"] = value("points")
        return replace(self._settings, **chosen)


def _row(label: str, *controls: Widget) -> Horizontal:
    return Horizontal(Label(label), *controls, classes="row")


def _select(name: str, options: dict[Any, str], chosen: object) -> Select[Any]:
    return Select(
        [(text, key) for key, text in options.items()], value=chosen, allow_blank=False, id=name, compact=True
    )
