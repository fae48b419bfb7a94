"""A command line that plainly is right, read without Typer's parser, whose checks take 0.1 s to import.

The command's signature stays the only definition. Help, mistakes and anything unusual are left to Typer.
"""

import inspect
import re
from collections.abc import Callable
from typing import Any, get_args

import typer

_PLAIN_VALUES = {str: "[^-].*", int: "[0-9]{1,9}", float: r"[0-9]{1,9}(\.[0-9]+)?"}
# With `Annotated`, Typer keeps an option's first name in `default`.
_HARMLESS_SETTINGS = ("default", "help", "metavar")


def parse_plain(command: Callable[..., object], words: list[str]) -> dict[str, Any] | None:
    """The keywords that Typer would call the command with, or None. Its first parameter takes the inputs."""
    inputs, *parameters = inspect.signature(command).parameters.values()
    options = {_flag(parameter): parameter for parameter in parameters}
    if None in options or not all(map(str.isprintable, words)):
        return None
    values: dict[str, Any] = {inputs.name: []}
    rest = iter(words)
    for word in rest:
        if word == "-" or not word.startswith("-"):
            values[inputs.name].append(word)
            continue
        if (option := options.get(word)) is None:
            return None
        kind = _kind(option)
        if kind is bool:
            values[option.name] = True
        elif kind in _PLAIN_VALUES and re.fullmatch(_PLAIN_VALUES[kind], value := next(rest, "")):
            values[option.name] = kind(value)
        else:
            return None
    return values if values[inputs.name] else None


def _flag(parameter: inspect.Parameter) -> str | None:
    """None for an option that asks more of Typer than a type, such as a range or a callback."""
    settings, usual = vars(get_args(parameter.annotation)[1]), vars(typer.Option())
    if any(value != usual.get(name) for name, value in settings.items() if name not in _HARMLESS_SETTINGS):
        return None
    name = settings["default"]
    return name if isinstance(name, str) else f"--{parameter.name.replace('_', '-')}"


def _kind(parameter: inspect.Parameter) -> Any:
    kind = get_args(parameter.annotation)[0]
    optional = get_args(kind)
    return optional[0] if optional[1:] == (type(None),) else kind
