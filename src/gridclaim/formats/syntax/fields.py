"""JSON from outside, read with errors that name the field."""

import json
from typing import Any, TypeVar

from gridclaim.core.errors import FormatError, quoted

T = TypeVar("T")

JsonObject = dict[str, Any]

_KINDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def parse_object(text: str | bytes) -> JsonObject:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as error:
        raise FormatError(f"this is not valid JSON ({error.msg})", line=error.lineno) from None
    except TypeError:
        raise FormatError(f"JSON must be text, not {quoted(text)}") from None
    except (ValueError, RecursionError):
        raise FormatError("this is not JSON that can be read") from None
    return _checked("the JSON", value, dict)


def required(data: JsonObject, key: str, kind: type[T]) -> T:
    if key not in data:
        raise FormatError(f'"{key}" is missing')
    return _checked(f'"{key}"', data[key], kind)


def optional(data: JsonObject, key: str, kind: type[T]) -> T | None:
    return None if data.get(key) is None else required(data, key, kind)


def list_of(data: JsonObject, key: str, kind: type[T]) -> list[T]:
    """The items of a list, which counts as empty if it is absent."""
    return [_checked(f'each of "{key}"', item, kind) for item in optional(data, key, list) or []]


def _checked(name: str, value: Any, kind: type[T]) -> T:
    if kind is float and type(value) is int and abs(value) < 2**63:
        value = float(value)
    if type(value) is not kind:
        raise FormatError(f"{name} must be {_KINDS[kind]}, not {quoted(value)}")
    return value
