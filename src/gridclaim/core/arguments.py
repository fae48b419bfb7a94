"""A caller's arguments as plain Python values, such as a tuple for a NumPy array, or else a SetupError."""

from collections.abc import Mapping, Set
from contextlib import suppress
from enum import Enum, IntEnum
from numbers import Real
from typing import Any, TypeVar

from gridclaim.core.errors import SetupError, as_whole, quoted

Choice = TypeVar("Choice", bound=IntEnum)


def as_list(value: Any) -> tuple[Any, ...] | None:
    """The items in their order. Text, sets and dictionaries can be iterated too, but would be misread."""
    if type(value) is tuple or type(value) is list:
        return tuple(value)
    if isinstance(value, str | bytes | Set | Mapping):
        return None
    try:
        items = iter(value)
    except TypeError:
        return None
    return tuple(items)


def require_list(name: str, value: object) -> tuple[Any, ...]:
    if (items := as_list(value)) is None:
        raise SetupError(f"{name} must be a list, not {quoted(value)}")
    return items


def require_number(name: str, value: object) -> float:
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(OverflowError):
            return float(value)
    raise SetupError(f"{name} must be a number, not {quoted(value)}")


def as_member(kind: type[Choice], value: object) -> Choice | None:
    """The member with this number or name. Another enum's is none: `Side.LEFT` equals `Direction.UP`."""
    if isinstance(value, Enum):
        return value if isinstance(value, kind) else None
    if isinstance(value, str):
        return kind.__members__.get(value.upper())
    number = as_whole(value)
    return next((member for member in kind if member == number), None)


def require_member(kind: type[Choice], value: object) -> Choice:
    if (member := as_member(kind, value)) is None:
        raise SetupError(f"{quoted(value)} is not a {kind.__name__}")
    return member
