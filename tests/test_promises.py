"""What was public in a release keeps working, and what was saved with one keeps opening.

The pinned files only ever grow.
`PYTHONPATH=tests/helpers python tests/test_promises.py` prints the interface as it is now.
"""

import contextlib
import dataclasses
import enum
import importlib
import inspect
import json
import shutil
from datetime import date

import pytest
import typer.main
from support import DATA

from gridclaim import Match, cli
from gridclaim.app import application
from gridclaim.app.seating import Seating
from gridclaim.play.exchange.files import open_matches
from gridclaim.play.storage import statistics
from gridclaim.play.storage.store import Store

PUBLIC_MODULES = ("gridclaim", "gridclaim.core.cube", "gridclaim.rl")
PINNED = DATA / "public-interface.txt"
SAVES = sorted((DATA / "saves").iterdir())


def parameters(name, function):
    """A line for each parameter, so that a new one with a default changes no old line."""
    yield f"{name}()"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self":
            position = "keyword" if each.kind is each.KEYWORD_ONLY else place
            yield f"{name}({each.name}: {position}{', required' if each.default is each.empty else ''})"


def members(name, value):
    if not inspect.isclass(value):
        yield from parameters(name, value)
    elif issubclass(value, enum.Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in value)
    elif issubclass(value, Exception):
        yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-2])
    else:
        yield from parameters(name, value)
        yield from (
            f"{name}.{field.name}"
            for field in (dataclasses.fields(value) if dataclasses.is_dataclass(value) else ())
        )
        ours = [base for base in value.__mro__ if base.__module__.startswith("gridclaim")]
        for member in {member for base in ours for member in vars(base) if not member.startswith("_")}:
            found = getattr(value, member)
            is_method = inspect.isfunction(found) or inspect.ismethod(found)
            yield from parameters(f"{name}.{member}", found) if is_method else [f"{name}.{member}"]


def interface():
    lines = set()
    for module in map(importlib.import_module, PUBLIC_MODULES):
        for name in module.__all__:
            lines.update(members(f"{module.__name__}.{name}", getattr(module, name)))
    for name, command in typer.main.get_command(cli._application("")).commands.items():
        lines.update(
            f"gridclaim {name} {option}"
            for parameter in command.params
            for option in parameter.opts
            if option.startswith("-")
        )
    for router in application._ROUTERS:
        lines.update(
            f"{method} {route.path}"
            for route in router.routes
            for method in getattr(route, "methods", ["SOCKET"])
        )
    return lines


def test_nothing_public_has_gone_and_nothing_is_public_by_accident():
    pinned, present = set(PINNED.read_text().splitlines()), interface()
    assert {"gone": sorted(pinned - present), "not pinned": sorted(present - pinned)} == {
        "gone": [],
        "not pinned": [],
    }


def holds(new, old):
    """Whether nothing of an old record is lost. A later version may add fields."""
    if isinstance(old, dict):
        return all(key == "version" or holds(new.get(key), value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("folder", SAVES, ids=lambda folder: folder.name)
def test_an_old_archive_and_an_old_cube_record_open_whole(folder):
    archive, cube = (folder / "archive.json").read_bytes(), (folder / "cube.json").read_bytes()
    assert holds(
        [match.to_record() for match in open_matches(archive, "archive")], json.loads(archive)["games"]
    )
    assert holds(Match.from_json(cube).to_record(), json.loads(cube))


@pytest.mark.parametrize("folder", SAVES, ids=lambda folder: folder.name)
def test_an_old_store_opens_whole(folder, home):
    home.mkdir()
    shutil.copyfile(folder / "games.sqlite3", home / "games.sqlite3")
    with contextlib.closing(Store()) as store:
        assert store.warning is None
        assert holds(
            [match.to_record() for match in store.all_games()],
            json.loads((folder / "archive.json").read_text())["games"],
        )
        assert statistics.streak([each.summary for each in store.listing()], date(2026, 12, 25)).days == 1
        (room,) = filter(None, (store.load_room(each.id) for each in store.listing()))
        assert Seating.from_json(room).open_seats == [1]


if __name__ == "__main__":
    print(*sorted(interface()), sep="\n")
