"""The fault that naming a form would settle. Each front end has its own way to name one."""

from collections.abc import Sequence
from typing import Self

from gridclaim.core.errors import FormatError


class AmbiguousError(FormatError):
    """Any of `forms` would settle the `doubt`. `when` leads into that advice, as in "to read it as one board"."""

    def __init__(
        self,
        doubt: str,
        forms: Sequence[str],
        when: str = "",
        source: str | None = None,
        line: int | None = None,
    ) -> None:
        self.doubt, self.forms, self.when = doubt, tuple(forms), when
        flags = [f"--format {form}" for form in forms]
        super().__init__(self._advising(f"give {_either(flags)}"), source, line)
        self.args = (doubt, self.forms, when, source, line)  # Pickle calls the class with these.

    def for_menu(self) -> str:
        """The whole message, for someone who has a Format menu and no command line."""
        cause = self._advising(f"choose {_either(self.forms)} under Format")
        return str(FormatError(cause, self.source, self.line))

    def at(self, source: str | None, line: int | None) -> Self:
        return type(self)(self.doubt, self.forms, self.when, source, line)

    def _advising(self, advice: str) -> str:
        return f"{self.doubt}; {self.when}, {advice}" if self.when else f"{self.doubt}; {advice}"


def _either(choices: Sequence[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
