"""A screen that changes the stack only while it is on top of it.

Input that arrives together, as from a double click or a held key, is all queued for the screen that was on top
at the time. By its turn that screen may have been closed or covered, and Textual would then close another.
"""

from collections.abc import Callable
from typing import Any, Self, TypeVar

from textual.await_complete import AwaitComplete
from textual.screen import Screen

Result = TypeVar("Result")


class StackedScreen(Screen[Result]):
    _sequel: Callable[[Result | None], None] | None = None

    def then(self, sequel: Callable[[Result | None], None]) -> Self:
        """What follows its dismissal, at once. Textual's own callback comes later, and input could get between."""
        self._sequel = sequel
        return self

    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        if not self.is_active:
            return AwaitComplete()
        removal = super().dismiss(result)
        if self._sequel:
            self._sequel(result)
        return removal

    def open(self, dialog: Screen[Any]) -> None:
        if self.is_active:
            self.app.push_screen(dialog)
