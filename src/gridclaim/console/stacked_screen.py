"""A screen that changes the stack only while it is on top of it.

Input that arrives together, as from a double click or a held key, is all queued for the screen that was on top
at the time. By its turn that screen may have been closed or covered, and Textual would then close another.
"""

from collections.abc import Callable
from typing import TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import Screen

Result = TypeVar("Result")
Answer = TypeVar("Answer")


class StackedScreen(Screen[Result]):
    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        return super().dismiss(result) if self.is_active else AwaitComplete.nothing()

    def open(self, dialog: Screen[Answer], then: Callable[[Answer | None], None] | None = None) -> None:
        if self.is_active:
            self.app.push_screen(dialog, then)
