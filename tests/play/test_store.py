import contextlib
import sqlite3
from datetime import date, timedelta

import pytest

from gridclaim import Dots, Flood, Match, Seat, Solution
from gridclaim.play.match.challenge import Challenge, Help
from gridclaim.play.storage import database, statistics
from gridclaim.play.storage.database import StoreError
from gridclaim.play.storage.store import Store, UnknownGameError
from gridclaim.play.summary import summarise


def opened():
    return contextlib.closing(Store())


def saved_game():
    match = Match(Dots(2, 2), [Seat("Robert'); DROP TABLE--")])
    match.play("b2")
    match.clock.pause()
    with opened() as store:
        store.save(match, 1)
    return match


def alter(home, statement):
    with contextlib.closing(sqlite3.connect(home / database.FILE_NAME)) as connection, connection:
        connection.execute(statement)


def test_a_game_is_there_for_the_next_program():
    match = saved_game()
    with opened() as store:
        loaded, revision = store.load(match.id)
        assert (loaded.to_json(), revision, store.warning) == (match.to_json(), 1, None)
        assert (store.latest_unfinished("dots"), store.latest_unfinished("flood")) == (match.id, None)
        with pytest.raises(UnknownGameError):
            store.load("nothing")


def test_a_save_over_someone_elses_newer_one_is_refused():
    match = saved_game()
    with opened() as store:
        assert (store.save(match, 2, over=1), store.save(match, 2, over=1)) == (True, False)


def test_importing_twice_adds_once_and_a_different_game_never_overwrites():
    match = saved_game()
    other = Match.from_json(match.to_json())
    with opened() as store:
        store.add(other)
        assert len(list(store.listing())) == 1
        other.play("a1")
        store.add(other)
        assert sorted(game.moves for game in store.all_games()) == [("b2",), ("b2", "a1")]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda home, _: alter(home, "PRAGMA user_version = 99"), "newer gridclaim"),
        (lambda home, _: alter(home, "PRAGMA application_id = 5"), "another program"),
        (lambda _, path: path.write_bytes(b"not a database" * 100), "damaged"),
        (lambda _, path: path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 30000), "damaged"),
        (lambda _, path: path.write_bytes(path.read_bytes()[:6000]), "damaged"),
    ],
)
def test_an_unusable_file_is_named_and_never_written_and_play_goes_on(home, spoil, cause):
    match, path = saved_game(), home / database.FILE_NAME
    spoil(home, path)
    before = path.read_bytes()
    with opened() as store:
        assert cause in store.warning
        assert str(path) in store.warning
        assert store.save(match)
    assert path.read_bytes() == before


def test_a_damaged_record_is_refused_by_name(home):
    match = saved_game()
    alter(home, "UPDATE games SET record = '{'")
    with opened() as store, pytest.raises(StoreError, match=match.id):
        store.load(match.id)


def test_a_folder_that_cannot_be_made_gives_a_warning(home):
    home.write_text("a file is in the way")
    with opened() as store:
        assert "will not be saved" in store.warning
        assert store.save(Match(Dots(1, 1)))


def test_the_games_of_a_read_only_file_can_still_be_read(monkeypatch):
    match, connect = saved_game(), database._connect
    # Permissions do not bind root, so SQLite itself is told to open the file read-only.
    monkeypatch.setattr(
        database,
        "_connect",
        lambda target: connect(target if isinstance(target, str) else f"{target.as_uri()}?mode=ro"),
    )
    with opened() as store:
        assert "cannot be written" in store.warning
        assert store.load(match.id)[0].moves == ("b2",)


def test_a_later_schema_is_reached_with_every_game_kept(monkeypatch):
    match = saved_game()
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, ("CREATE TABLE later (x)",)))
    with opened() as store:
        assert (store.load(match.id)[0].moves, store._run("SELECT count(*) FROM later")) == (("b2",), [(0,)])


def flooded(moves, *, day=None, helps=()):
    match = Match(Flood.from_rows(["123"]), challenge=Challenge(1, day, Solution(("2", "3"), 2), set(helps)))
    for move in moves:
        match.play(move)
    return summarise(match)


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], (0, 0)), ([0, 1, 2], (3, 3)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 0, 2, 3], (1, 2))],
)
def test_a_streak_counts_calendar_days_until_one_is_missed(days_ago, streak):
    today = date(2026, 3, 30)
    games = [flooded("23", day=today - timedelta(days)) for days in days_ago] + [
        flooded("3123", day=today - timedelta(1))
    ]
    found = statistics.streak(games, today)
    assert (found.days, found.longest, found.won_today) == (*streak, 0 in days_ago)


def test_the_best_result_is_nearest_to_par_with_the_least_help():
    games = [
        flooded("323"),
        flooded("23", helps=[Help.HINT, Help.UNDO]),
        flooded("23", helps=[Help.HINT]),
        flooded("3123"),
    ]
    assert statistics.flood_bests(games) == [statistics.Best("1x3", 3, 3, 4, 2, 2, True, ("hint",))]


def test_results_against_the_computer_tell_ties_from_wins():
    games = []
    for size, moves in (((1, 1), "a1 b1 a2 b2"), ((1, 2), "a1 b1 a2 b2 c1 c2")):
        match = Match(Dots(*size), [Seat(level=2), Seat()])
        for move in moves.split():
            match.play(move)
        games.append(summarise(match))
    assert [game.result for game in games] == ["Orange wins, 1\u20130.", "A tie, 1\u20131."]
    assert statistics.against_computer(games) == [statistics.Against("dots", 2, 1, 1, 0)]


def test_importing_an_earlier_export_of_a_game_that_went_on_adds_nothing():
    match = saved_game()
    earlier = Match.from_json(match.to_json())
    match.play("a1")
    with opened() as store:
        store.save(match, 2, over=1)
        store.add(earlier)
        assert [game.moves for game in store.all_games()] == [("b2", "a1")]


def test_a_board_that_was_only_looked_at_does_not_bury_a_game_under_way():
    match = saved_game()
    with opened() as store:
        store.save(Match(Flood.from_rows(["123"])))
        assert store.latest_unfinished() == match.id
