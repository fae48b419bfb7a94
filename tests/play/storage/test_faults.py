"""A file that cannot be written loses nothing: play goes on, and its games get there later, or to a rescue file."""

import asyncio
import shutil
from pathlib import Path

import pytest
from storing import (
    eventually,
    figures,
    history,
    in_a_loop,
    keep,
    locked,
    matches_in,
    outside,
    played,
    saved_matches,
    watched,
)
from support import DATA, until

from gridclaim import Boxes, Dots, Match, Seat
from gridclaim.play.exchange.files import open_matches
from gridclaim.play.exchange.transfers import Progress, export_all
from gridclaim.play.storage import database, keeper
from gridclaim.play.storage.rescue import UnsavedGamesError
from gridclaim.play.storage.rows import HOST
from gridclaim.play.storage.store import Store
from gridclaim.play.storage.tables import Tables
from gridclaim.play.storage.writes import DeleteGame

WHOLE_GAME = ("a1", "b1", "a2", "b2")


@pytest.fixture(autouse=True)
def little_patience(monkeypatch, tmp_path):
    monkeypatch.setattr(keeper, "_LONG_PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(keeper, "_RETRY_SECONDS", 0.02)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)


def in_the_file(home):
    with outside(home) as connection:
        return [Match.from_json(record).moves for (record,) in connection.execute("SELECT record FROM games")]


def rescued(store):
    with pytest.raises(UnsavedGamesError, match="To get them back, import") as raised:
        store.close()
    path = Path(str(raised.value).partition("import ")[2].removesuffix(" in History"))
    return [match.moves for match in open_matches(path.read_bytes(), "rescue")]


@in_a_loop
async def test_a_game_that_ends_on_a_full_disk_is_stored_by_itself_once_there_is_room(home, store):
    game = watched(Match(Boxes(20, 20)), store)
    await store.read(Tables.run, "VACUUM")
    await store.read(Tables.run, "PRAGMA max_page_count = 1")
    for move in game.match.state.legal_moves():
        game.play(move)
    await game.stored()
    assert "disk is full" in game.warning
    assert len(in_the_file(home)[0]) < 840
    await store.read(Tables.run, "PRAGMA max_page_count = 100000")
    await eventually(lambda: game.warning is None)
    assert (len(in_the_file(home)[0]), (await figures(store)).finished) == (840, {"boxes": 1})


@in_a_loop
async def test_unsaved_games_and_results_are_listed_counted_loaded_exported_and_deleted(home, store):
    earlier = played(Match(Dots(2, 2)), "b2")
    keep(store, earlier)
    with locked(home):
        game = watched(Match(Dots(1, 1)), store)
        for move in WHOLE_GAME:
            game.play(move)
        game.undo()
        await game.stored()
        assert "locked" in store.warning
        records, _ = await export_all(store, HOST, Progress("gathering"))
        moves = [WHOLE_GAME[:3], WHOLE_GAME, ("b2",)]
        assert [match.moves for match in await matches_in(store)] == moves
        assert [Match.from_json(record).moves for record in records] == moves
        assert (await figures(store)).finished == {"dots": 1}
        store.write(DeleteGame(earlier.id, HOST))
        held = await history(store)
        assert len(held) == 2
    await eventually(lambda: store.warning is None)
    assert (await history(store), in_the_file(home)) == (held, [WHOLE_GAME[:3]])


@in_a_loop
async def test_only_the_first_write_waits_for_a_lock_and_a_long_fault_holds_one_save_a_game(
    home, store, monkeypatch
):
    monkeypatch.setattr(keeper, "_RETRY_SECONDS", 3600)
    live, statements = [watched(Match(Dots(3, 3)), store) for _ in range(5)], []
    await store.caught_up()
    await store.read(lambda tables: tables.database.set_trace_callback(statements.append))
    with locked(home):
        for move in WHOLE_GAME:
            for game in live:
                game.play(move)
                await game.stored()
        assert (statements.count("BEGIN IMMEDIATE"), len(store._keeper._backlog.writes)) == (1, 5)
    assert await store.flush()
    assert in_the_file(home) == [WHOLE_GAME] * 5


@pytest.mark.parametrize("file", ["new", "present", "of the first release"])
def test_a_program_that_starts_during_a_lock_saves_when_it_ends(home, file):
    home.mkdir()
    if file == "present":
        Store().close()
    elif file == "of the first release":
        shutil.copyfile(DATA / "saves/version-1/games.sqlite3", home / database.FILE_NAME)
    match = played(Match(Dots(2, 2)), "b2 c3")
    with locked(home):
        store = Store()
        secret, before = store.secret("test"), len(asyncio.run(history(store)))
        assert ("locked" in store.warning, keep(store, match), bool(before)) == (
            True,
            True,
            file.startswith("of"),
        )
    until(lambda: store.warning is None)
    store.close()
    with Store() as later:
        assert (later.secret("test"), len(asyncio.run(history(later)))) == (secret, before + 1)
    assert ("b2", "c3") in in_the_file(home)


def test_a_fault_that_clears_just_before_the_end_loses_nothing(home, store, monkeypatch):
    monkeypatch.setattr(keeper, "_RETRY_SECONDS", 3600)
    with locked(home):
        keep(store, played(Match(Dots(1, 1)), WHOLE_GAME))
    store.close()
    assert in_the_file(home) == [WHOLE_GAME]


def test_what_cannot_be_stored_at_the_end_goes_to_a_rescue_file(home, store):
    keep(store, Match(Dots(3, 3)))
    with locked(home):
        keep(store, played(Match(Dots(1, 1)), WHOLE_GAME))
        assert rescued(store) == [WHOLE_GAME]


def test_without_any_place_for_a_rescue_file_the_loss_is_told(home, monkeypatch):
    home.write_text("a file is in the way")
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.setattr("tempfile.gettempdir", lambda: home)
    store = Store()
    keep(store, Match(Dots(1, 1)))
    with pytest.raises(UnsavedGamesError, match=r"1 game could not be saved.*No rescue file"):
        store.close()


@in_a_loop
async def test_moves_played_during_a_fault_are_kept_beside_another_programs(home, store, monkeypatch):
    monkeypatch.setattr(keeper, "_RETRY_SECONDS", 3600)
    ours = watched(Match(Dots(2, 2)), store)
    await ours.stored()
    with locked(home):
        ours.play("a1")
        await ours.stored()
    with Store() as other:
        theirs = watched(await other.load(ours.match.id), other)
        theirs.play("c3")
        await theirs.stored()
    assert await store.flush()
    assert sorted(in_the_file(home)) == [("a1",), ("c3",)]


def alter(home, statement):
    with outside(home) as connection:
        connection.execute(statement)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda home, _: alter(home, "PRAGMA user_version = 99"), "newer gridclaim"),
        (lambda home, _: alter(home, "PRAGMA application_id = 5"), "another program"),
        (lambda _, path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda _, path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 90000), "damaged"),
        (lambda _, path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
    ],
)
def test_an_unusable_file_is_named_and_never_written_and_play_goes_on(home, spoil, cause):
    Store().close()
    path = home / database.FILE_NAME
    spoil(home, path)
    before, store = path.read_bytes(), Store()
    assert cause in store.warning
    assert str(path) in store.warning
    assert keep(store, played(Match(Dots(2, 2)), "b2"))
    assert (rescued(store), path.read_bytes()) == ([("b2",)], before)


def test_a_folder_that_cannot_be_made_gives_a_warning_and_a_rescue_file_elsewhere(home):
    home.write_text("a file is in the way")
    store = Store()
    assert "cannot be written" in store.warning
    assert keep(store, Match(Dots(1, 1), [Seat("Ann")]))
    assert rescued(store) == [()]


def test_the_games_of_a_read_only_file_can_still_be_read(monkeypatch):
    with Store() as store:
        keep(store, played(Match(Dots(2, 2)), "b2"))
    connect = database._connect
    # Permissions do not bind root, so SQLite itself is told to open the file read-only.
    monkeypatch.setattr(
        database,
        "_connect",
        lambda target, *rest: connect(
            target if isinstance(target, str) else f"{target.as_uri()}?mode=ro", *rest
        ),
    )
    with Store() as store:
        assert "cannot be written" in store.warning
    assert [match.moves for match in saved_matches()] == [("b2",)]
