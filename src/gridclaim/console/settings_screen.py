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
from gridclaim.core.claim import MAX_PLAYERS
from gridclaim.core.errors import GridclaimError
from gridclaim.core.flood import STARTS, Flood
from gridclaim.engines.players import MAX_LEVEL
from gridclaim.formats.position import parse_size
from gridclaim.play.match.challenge import DIFFICULTIES
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import MAX_NAME_LENGTH, PLAYER_COLORS, Seat
from gridclaim.play.new_game import CLAIM_PRESETS, DEFAULT_SIZES, FLOOD_PRESETS, Settings, new_match
from gridclaim.play.words import TITLES, sentence

_PERSON, _NOBODY = 0, -1


class SettingsScreen(Dialog[tuple[Settings, Match[Any]] | None]):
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
        self._is_flood = settings.game == Flood.game
        self._presets: dict[str, Any] = FLOOD_PRESETS if self._is_flood else CLAIM_PRESETS

    def compose(self) -> ComposeResult:
        settings = self._settings
        rows, cols = settings.size or DEFAULT_SIZES[settings.game]
        presets = Select(
            [(name, name) for name in self._presets], prompt="Presets", id="preset", compact=True
        )
        with Vertical():
            yield Label(f"[b]New game of {TITLES[settings.game]}")
            yield _row("Size", Input(f"{rows}x{cols}", id="size", compact=True), presets)
            yield from self._flood_rows() if self._is_flood else self._claim_rows()
            yield Label(id="problem", markup=False)
            with Horizontal(classes="actions"):
                yield Button("Cancel (Esc)", id="cancel", compact=True)
                yield Button("Start", id="start", variant="primary", compact=True)

    def on_select_changed(self, event: Select.Changed) -> None:
        if event.select.id == "preset" and event.value in self._presets:
            rows, cols, *colors = self._presets[str(event.value)]
            self.query_one("#size", Input).value = f"{rows}x{cols}"
            if colors:
                self.query_one("#colors", Input).value = str(colors[0])

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        if event.button.id == "start":
            self.on_input_submitted()
        else:
            self.dismiss(None)

    def on_input_submitted(self) -> None:
        try:
            settings = self._read()
            self.dismiss((settings, new_match(settings)))
        except GridclaimError as error:
            self.query_one("#problem", Label).update(sentence(error))

    def _flood_rows(self) -> Iterable[Widget]:
        settings = self._settings
        limits = {
            name: f"{name} ({'no limit' if slack is None else f'par + {slack}'})"
            for name, slack in DIFFICULTIES.items()
        }
        limits.setdefault(settings.difficulty, f"par + {settings.difficulty}")
        yield _row("Colours", Input(str(settings.colors), id="colors", restrict="[0-9]{0,3}", compact=True))
        yield _row("Move limit", _select("difficulty", limits, settings.difficulty))
        yield _row(
            "Start from", _select("from", {name: name for name in (*STARTS, settings.start)}, settings.start)
        )

    def _claim_rows(self) -> Iterable[Widget]:
        seats = self._settings.seats
        kinds = {_PERSON: "Person"} | {level: f"Computer {level}" for level in range(1, MAX_LEVEL + 1)}
        spare = (color for color in PLAYER_COLORS if all(seat.color != color for seat in seats))
        for index in range(MAX_PLAYERS):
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
        yield _row(
            "", Checkbox("Squares are worth 1 to 9 points", self._settings.points, id="points", compact=True)
        )

    def _read(self) -> Settings:
        def value(name: str) -> Any:
            control: Any = self.query_one(f"#{name}")
            return control.value

        settings = replace(self._settings, size=parse_size(value("size")), seed=None)
        if self._is_flood:
            return replace(
                settings,
                colors=int(value("colors") or 0),
                difficulty=value("difficulty"),
                start=value("from"),
            )
        playing = [index for index in range(MAX_PLAYERS) if value(f"kind{index}") != _NOBODY]
        seats = (
            Seat(value(f"name{index}"), value(f"color{index}"), value(f"kind{index}") or None)
            for index in playing
        )
        return replace(settings, seats=tuple(seats), points=value("points"))


def _row(label: str, *controls: Widget) -> Horizontal:
    return Horizontal(Label(label), *controls, classes="row")


def _select(name: str, options: dict[Any, str], chosen: object) -> Select[Any]:
    return Select(
        [(text, key) for key, text in options.items()], value=chosen, allow_blank=False, id=name, compact=True
    )
