"""The terminal app's questions."""

from collections.abc import Sequence
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, Label, OptionList

from gridclaim.console.stacked_screen import Result, StackedScreen

DIALOG_CSS = """
{name} {{ align: center middle; }}
{name} > Vertical {{
    width: 72; max-width: 100%; height: auto; max-height: 100%; overflow-y: auto;
    padding: 0 2; border: round $primary; background: $surface;
}}
{name} Label {{ width: 100%; }}
{name} .actions {{ height: auto; margin-top: 1; align-horizontal: right; }}
{name} .actions Button {{ margin-left: 2; }}
"""


class Dialog(StackedScreen[Result], ModalScreen[Result]):
    """Keys go no further than a dialog, and it is answered once."""


class Confirm(Dialog[bool]):
    DEFAULT_CSS = DIALOG_CSS.format(name="Confirm") + "Confirm > Vertical { width: 52; padding: 1 2; }"
    BINDINGS: ClassVar[list[BindingType]] = [("y", "dismiss(True)"), ("n,escape", "dismiss(False)")]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Label(self._question, markup=False)
            with Horizontal(classes="actions"):
                yield Button("No (n)", id="no", compact=True)
                yield Button("Yes (y)", id="yes", variant="primary", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.dismiss(event.button.id == "yes")


class Notice(Dialog[int | None]):
    """Some text, and perhaps lines to pick from. It gives the index of the one picked."""

    DEFAULT_CSS = DIALOG_CSS.format(name="Notice") + "Notice OptionList { height: auto; max-height: 13; }"
    BINDINGS: ClassVar[list[BindingType]] = [("escape", "dismiss(None)")]

    def __init__(self, text: str, choices: Sequence[str] = ()) -> None:
        super().__init__()
        self._text, self._choices = text, choices

    def compose(self) -> ComposeResult:
        with Vertical():
            yield Label(self._text, markup=False)
            if self._choices:
                choices = OptionList(*map(Text, self._choices))
                choices.highlighted = 0
                yield choices
            with Horizontal(classes="actions"):
                yield Button("Close (Esc)", compact=True)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.dismiss(event.option_index)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        event.stop()
        self.dismiss(None)
