"""The server's saved games: faults of the file, import, export and sharing."""

import json
import resource
import signal
import subprocess
import sys
import threading
from datetime import date
from pathlib import Path

import pytest
from serving import launched, running
from storing import locked, played, saved_matches
from support import PATIENCE, until

from gridclaim import Boxes, Dots, Flood, Match, solve
from gridclaim.play.exchange import transfers
from gridclaim.play.exchange.files import open_matches
from gridclaim.play.games.flood import daily_board
from gridclaim.play.match.archive import export_archive
from gridclaim.play.storage import keeper
from gridclaim.play.storage.store import Store

TODAY = "2026-12-25"
MOVES = Boxes(5, 5).legal_moves()
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it limits another process")


def statistics(visitor):
    return visitor.http.get(f"/api/statistics?today={TODAY}").json()


def listed(visitor):
    return visitor.http.get("/api/games").json()["games"]


def opened(visitor, content):
    return visitor.http.post("/api/files", content=content).raise_for_status().json()


def win_the_daily(visitor):
    socket = visitor.socket(visitor.create(daily=TODAY))
    for move in solve(daily_board(date.fromisoformat(TODAY))).moves:
        assert socket.move(move) is None
    socket.until(lambda state: state["challenge"]["verdict"] == "won")
    return socket


@on_linux
@pytest.mark.parametrize("clears", [True, False], ids=["and clears", "to the end"])
def test_a_disk_that_fills_in_mid_game_loses_no_move(home, visit, clears):
    with launched("serve", "--port", 0, "--no-browser", stderr=subprocess.PIPE) as server:
        host = visit(server)
        socket = host.socket(host.create(game="boxes"))
        for number, move in enumerate(MOVES):
            if number == 20:  # SQLite's log cannot grow, but a small file can still be written.
                resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (20_000, resource.RLIM_INFINITY))
            assert socket.move(move) is None
        assert "cannot be written" in socket.state["warning"]
        assert json.loads(host.http.get("/api/archive").text)["games"][0]["moves"] == MOVES
        if clears:
            resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        server.send_signal(signal.SIGTERM)
        status, said = server.wait(PATIENCE), server.stderr.read()
    if clears:
        assert (status, said, list(saved_matches()[0].moves)) == (0, "", MOVES)
    else:
        (rescue,) = home.glob("gridclaim-rescue-*.json")
        assert (status, "1 game could not be saved" in said, str(rescue) in said) == (1, True, True)
        assert list(open_matches(rescue.read_bytes(), "rescue")[0].moves) == MOVES
    assert "cannot be written" in (home / "gridclaim.log").read_text()


def test_under_a_lock_every_page_is_warned_and_then_told_unasked_that_saving_works(home, server, visit):
    host = visit(server)
    idle = host.socket(host.create(game="dots"))
    with locked(home):
        sockets = [host.socket(host.create(game="boxes")) for _ in range(5)]
        assert [socket.move("a1-b1") for socket in sockets] == [None] * 5
        idle.until(lambda state: "locked" in (state["warning"] or ""))
    idle.until(lambda state: state["warning"] is None)
    assert [match.moves for match in saved_matches()].count(("a1-b1",)) == 5


def test_exit_says_whether_everything_is_saved(home, visit, monkeypatch):
    monkeypatch.setattr(keeper, "_LONG_PATIENCE_SECONDS", 0.05)
    with running() as server, locked(home):
        host = visit(server)
        host.create(game="dots")
        assert host.http.post("/api/exit").json() == {"saved": False}
        server.thread.join()
    assert "gridclaim-rescue" in str(server.unsaved)


def test_an_import_shows_its_progress_and_says_what_was_stored_when_it_fails(
    home, server, visit, monkeypatch
):
    host, watcher, answers = visit(server), visit(server), []
    archive = export_archive(played(Match(Dots(1, 1)), "a1") for _ in range(120))
    halfway, go_on, write_now = threading.Event(), threading.Event(), Store.write_now

    async def pausing(store, write):
        if server.services.imports[1].stage == "storing":
            halfway.set()
            await transfers.asyncio.to_thread(go_on.wait)
        return await write_now(store, write)

    monkeypatch.setattr(Store, "write_now", pausing)
    importing = threading.Thread(
        target=lambda: answers.append(host.http.post("/api/files", content=archive).json())
    )
    importing.start()
    assert halfway.wait(PATIENCE)
    assert watcher.http.get("/api/transfers").json()["importing"] == {
        "stage": "storing",
        "done": 50,
        "total": 120,
    }
    with locked(home):
        go_on.set()
        importing.join()
    assert answers[0]["error"].startswith("Only 50 of the 120 games are stored, because")
    assert (opened(host, archive)["added"], len(saved_matches())) == (70, 120)
    assert watcher.http.get("/api/transfers").json() == {"importing": None, "exporting": None}


def test_a_win_that_was_deleted_after_a_look_at_the_solution_is_restored_by_its_export(server, visit):
    host = visit(server)
    socket = win_the_daily(host)
    backups = [host.http.get(path).text for path in ("/api/archive", f"/api/games/{socket.state['id']}/file")]
    socket.ask("restart")
    socket.ask("solution", on=True)
    for backup in backups:
        (win,) = [line["id"] for line in listed(host) if line["summary"]["won"]]
        host.http.delete(f"/api/games/{win}")
        assert statistics(host)["streak"]["days"] == 0
        assert [opened(host, backup)["added"] for _ in range(2)] == [1, 0]
        assert (
            statistics(host)["streak"]["days"],
            statistics(host)["bests"][0]["helps"],
            len(listed(host)),
        ) == (1, [], 2)


@pytest.mark.parametrize("padding", [0, 10_000], ids=["read at once", "read by another process"])
def test_unclear_text_is_settled_by_the_format_menu_and_not_by_a_flag(server, visit, padding):
    http, text = visit(server).http, "*+*\n+*+\n**+" + "\n" * padding
    assert http.post("/api/files", content=text).json()["error"].endswith("choose grid under Format.")
    assert http.post("/api/files?form=grid", content=text).json()["added"] == 1


def test_a_board_a_game_to_look_at_and_a_backup_are_three_things(server, visit, tmp_path, monkeypatch):
    ann = visit(server)
    game = win_the_daily(ann).state["id"]
    board, shown = (ann.http.get(f"/api/games/{game}/file?form={form}").text for form in ("position", "json"))
    backup = ann.http.get(f"/api/archive?game={game}").text
    monkeypatch.setenv("GRIDCLAIM_HOME", str(tmp_path / "bo"))
    with running() as other:
        bo = visit(other)
        assert bo.socket(opened(bo, board)["ids"][0]).state["board"]["played"] == 0
        state = bo.socket(opened(bo, shown)["ids"][0]).state
        assert (state["shared"], state["result"]) == (
            True,
            f"Flooded in {state['board']['played']} moves: a perfect game.",
        )
        assert (
            statistics(bo)["streak"]["days"],
            statistics(bo)["bests"],
            statistics(bo)["finished"]["flood"],
        ) == (0, [], 0)
        assert bo.socket(bo.create(daily=TODAY)).state["board"]["played"] == 0
        passed_on = bo.http.get("/api/archive").text
    for name, files, days in (
        ("bo's next", [passed_on], 0),
        ("ann's next", [backup], 1),
        ("both", [shown, backup], 1),
    ):
        monkeypatch.setenv("GRIDCLAIM_HOME", str(tmp_path / name))
        with running() as other:
            for file in files:
                opened(visit(other), file)
            assert statistics(visit(other))["streak"]["days"] == days, name


def test_playing_on_from_an_earlier_result_moves_the_page_to_a_game_of_its_own(server, visit):
    host = visit(server)
    first = host.socket(host.create(position="flood:1x3:123"))
    first.until(lambda state: state["challenge"]["par"])
    for move in "23":
        first.move(move)
    first.ask("restart")
    (win,) = [line["id"] for line in listed(host) if line["summary"]["won"]]
    looking = host.socket(win)
    looking.ask("undo")
    assert (looking.state["id"] != win, looking.state["board"]["played"]) == (True, 1)
    assert [host.socket(game).state["board"]["played"] for game in (win, looking.state["id"])] == [2, 1]


def test_forty_boards_each_get_their_hint_and_their_par_even_if_their_window_closes(server, visit):
    host = visit(server)
    boards = [host.socket(host.create(game="flood", rows=12, cols=12, seed=seed)) for seed in range(40)]
    assert [socket.ask("hint") for socket in boards[:30]] == [None] * 30
    for socket in boards[30:]:
        socket.connection.close()
    for seed, socket in enumerate(boards[:30]):
        state = socket.until(lambda state: state["hint"] and state["challenge"]["par"])
        assert state["challenge"]["par"] == solve(Flood.random(12, 12, 6, seed=seed)).length
    until(lambda: all(line["summary"]["par"] for line in listed(host)))


def test_the_log_tells_of_start_and_stop_and_holds_no_secret(home, visit):
    with running(lan=True) as server:
        visit(server, f"/?host={server.access.host_secret}").http.get("/nowhere")
    log = Path(home, "gridclaim.log").read_text()
    assert (f"port {server.port}" in log, "stopped" in log, server.access.host_secret in log) == (
        True,
        True,
        False,
    )
