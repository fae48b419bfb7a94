"""TOML settings, read with errors that name the file, the line, the key and what is allowed."""

import re
import tomllib
from collections import Counter
from collections.abc import Collection
from typing import Any, TypeVar

from gridclaim.core.errors import FormatError, quoted

T = TypeVar("T")

_HEADER = re.compile(r"\s*(\[\[?)\s*([\w.-]+)\s*\]")
_KEY = re.compile(r"\s*([\w.-]+)\s*=")
_PLAIN_KEY = re.compile(r"[\w-]{1,40}")


class Section:
    """Each getter takes a key and its default. `finish` refuses keys that no getter asked for, at any depth."""

    def __init__(self, values: dict[str, Any], source: str, path: str = "", text: str = "") -> None:
        self._values, self._source, self._path, self._text = values, source, path, text
        self._asked: dict[str, None] = {}
        self._children: list[Section] = []

    @classmethod
    def parse(cls, text: str, source: str) -> "Section":
        try:
            return cls(tomllib.loads(text), source, text=text)
        except (ValueError, RecursionError) as error:
            place = re.search(r" \(at line (\d+), column \d+\)", str(error))
            cause = str(error).replace(place[0], "") if place else str(error)[:80]
            raise FormatError(f"this is not valid TOML: {cause}", source, place and int(place[1])) from None

    def has(self, key: str) -> bool:
        self._asked[key] = None
        return key in self._values

    def whole(self, key: str, default: T, lowest: int, highest: int) -> int | T:
        value = self._get(key, default)
        if self.has(key) and (type(value) is not int or not lowest <= value <= highest):
            raise self._wrong(key, f"a whole number from {lowest} to {highest}")
        return value  # type: ignore[no-any-return]

    def number(self, key: str, default: float, lowest: float, highest: float) -> float:
        value = self._get(key, default)
        if type(value) not in (int, float) or not lowest <= value <= highest:
            raise self._wrong(key, f"a number from {lowest:g} to {highest:g}")
        return float(value)

    def flag(self, key: str, default: bool) -> bool:
        if not isinstance(value := self._get(key, default), bool):
            raise self._wrong(key, "true or false")
        return value

    def text(self, key: str, example: str) -> str:
        if not isinstance(value := self._get(key, None), str):
            raise self._wrong(key, f"text such as {example!r}")
        return value

    def choice(self, key: str, default: T | None, allowed: Collection[T]) -> T:
        """Without a default, the key must be there. Words match in any case."""
        if (found := _among(self._get(key, default), allowed)) is None:
            raise self._wrong(key, f"one of {_listed(allowed)}")
        return found

    def choices(self, key: str, default: list[T], allowed: Collection[T]) -> list[T]:
        if not isinstance(values := self._get(key, default), list):
            raise self._wrong(key, f"a list, each of which is one of {_listed(allowed)}")
        found = [_among(value, allowed) for value in values]
        if None in found:
            stray = quoted(values[found.index(None)])
            raise self.error(key, f"may hold only {_listed(allowed)}, not {stray}")
        return [each for each in found if each is not None]

    def table(self, key: str) -> "Section":
        if not isinstance(values := self._get(key, {}), dict):
            raise self._wrong(key, f"a table, written [{self._name(key)}]")
        return self._child(values, self._name(key))

    def tables(self, key: str) -> list["Section"]:
        listed = self._get(key, [])
        if not isinstance(listed, list) or not all(isinstance(values, dict) for values in listed):
            raise self._wrong(key, f"tables, each written [[{self._name(key)}]]")
        return [
            self._child(values, f"{self._name(key)}[{number}]") for number, values in enumerate(listed, 1)
        ]

    def finish(self) -> None:
        for key in self._values:
            if key not in self._asked:
                raise self.error(key, f"is not a setting; the keys here are {', '.join(self._asked)}")
        for child in self._children:
            child.finish()

    def error(self, key: str, cause: str) -> FormatError:
        name = self._name(key)
        return FormatError(f"{name} {cause}", self._source, _line_of(name, self._text))

    def _get(self, key: str, default: object) -> Any:
        return self._values[key] if self.has(key) else default

    def _name(self, key: str) -> str:
        key = key if _PLAIN_KEY.fullmatch(key) else quoted(key)
        return f"{self._path}.{key}" if self._path else key

    def _wrong(self, key: str, allowed: str) -> FormatError:
        found = f"not {quoted(self._values[key])}" if self.has(key) else "but is missing"
        if re.fullmatch(r"not '(-?[0-9.]+|true|false)'", found):
            found += " in quotes"
        return self.error(key, f"must be {allowed}, {found}")

    def _child(self, values: dict[str, Any], path: str) -> "Section":
        self._children.append(Section(values, self._source, path, self._text))
        return self._children[-1]


def _among(value: object, allowed: Collection[T]) -> T | None:
    value = value.strip().lower() if isinstance(value, str) else value
    return value if type(value) in (int, str) and value in allowed else None  # type: ignore[return-value]


def _listed(allowed: Collection[object]) -> str:
    if isinstance(allowed, range):
        return f"the whole numbers from {allowed.start} to {allowed.stop - 1}"
    return ", ".join(f'"{each}"' if isinstance(each, str) else str(each) for each in allowed)


def _line_of(name: str, text: str) -> int | None:
    """The line of a key or else of the nearest table around it. tomllib keeps no positions."""
    lines: dict[str, int] = {}
    table, seen = "", Counter[str]()
    for number, line in enumerate(text.split("\n"), 1):
        if header := _HEADER.match(line):
            lines.setdefault(header[2], number)
            seen[header[2]] += 1
            table = f"{header[2]}[{seen[header[2]]}]" if header[1] == "[[" else header[2]
            lines.setdefault(table, number)
        elif key := _KEY.match(line):
            lines.setdefault(f"{table}.{key[1]}".lstrip("."), number)
    while name and name not in lines:
        name = name.rpartition(".")[0]
    return lines.get(name)
