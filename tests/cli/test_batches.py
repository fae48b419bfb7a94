"""Batches that resume from their output file, and that run on a real Dask cluster."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing

import pytest
from serving import launched
from support import DATA, GRIDCLAIM, PATIENCE, assert_refused, run, until

from gridclaim import Boxes, Flood, FormatError, format_position
from gridclaim.batch.journal import Journal

BOARDS = DATA / "tatham-12x12.txt"
OPTIMA = [int(length) for length in (DATA / "tatham-12x12.optimal").read_text().split()]
ENDLESS = format_position(Flood.random(40, 40, 8, seed=1))
MATCH = ("arena", "boxes:2x2", "level:1", "level:2", "--json", "--jobs", "1")

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Ctrl-C cannot be sent to one process")


def results(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def without(result, *keys):
    return {key: value for key, value in result.items() if key not in keys}


def has_lines(path, count):
    return lambda: path.exists() and path.read_bytes().count(b"\n") >= count


def resume(path, items):
    """Finishes a batch of words, in which `bad` has no result, and returns those that were worked on."""
    worked = []
    with closing(Journal(path, lambda word: None if word == "bad" else word)) as journal:
        for word in journal.pending(items.split()):
            worked.append(word)
            if word != "bad":
                journal.append(word, {"word": word})
    return " ".join(worked)


@pytest.fixture
def output(tmp_path):
    return tmp_path / "results.jsonl"


@pytest.fixture
def start():
    """Starts a process that ends with the test."""
    with ExitStack() as stack:

        def start(*command, **options):
            process = stack.enter_context(subprocess.Popen(list(map(str, command)), text=True, **options))
            stack.callback(process.kill)
            return process

        yield start


@pytest.mark.parametrize("tail", [b"", b"\0" * 50])
def test_a_file_cut_at_any_byte_resumes_to_the_same_file(output, tail):
    resume(output, "a bad b c")
    whole = output.read_bytes()
    for length in range(len(whole)):
        output.write_bytes(whole[:length] + tail)
        expected = ["a bad b c", "bad b c", "bad c"][whole[:length].count(b"\n")]
        assert (resume(output, "a bad b c"), output.read_bytes()) == (expected, whole)


def test_a_batch_may_lose_its_bad_lines_and_grow_at_its_end(output):
    resume(output, "a bad b")
    assert resume(output, "a b c") == "c"
    assert resume(output, "a b c") == ""


@pytest.mark.parametrize(
    ("change", "items", "message"),
    [
        (bytes, "a x c", "line 2: this line is the result of other input"),
        (bytes, "a", "line 2: this line is beyond the end"),
        (lambda data: data[:-5], "a b x", "line 3: this line is the result of other input"),
        (lambda data: data.replace(b'"b"', b'"b'), "a b c", "line 2: this line is damaged"),
        (lambda _: b"my notes", "a", "line 1: this line is the result of other input"),
        (lambda _: b"\n", "a", "line 1: this line is the result of other input"),
    ],
)
def test_a_file_that_does_not_fit_is_refused_and_left_alone(output, change, items, message):
    resume(output, "a b c")
    output.write_bytes(before := change(output.read_bytes()))
    with pytest.raises(FormatError, match=f"results.jsonl, {message}"):
        resume(output, items)
    assert output.read_bytes() == before


def test_an_output_that_cannot_be_written_is_named(tmp_path):
    assert_refused(run("solve", "dots:1x1", "--output", tmp_path), "cannot be written")


def test_solve_resumes_past_a_bad_line_but_not_with_other_options(output):
    batch = "2x1:01,1\n2x1:0,1\n3x1:012,2\n4x1:0123,3\n"
    assert_refused(run("solve", "-", "--output", output, stdin=batch), "line 2")
    assert [(result["line"], result["length"]) for result in results(output)] == [(1, 1), (3, 2), (4, 3)]
    # The mark shows that a finished line is kept, not solved again.
    whole = output.read_text().replace('"game"', '"mark": 1, "game"', 1)
    output.write_text(whole[:-20])
    resumed = run("solve", "-", "--output", output, stdin=batch)
    assert (resumed.returncode, "line 2" in resumed.stderr) == (2, True)
    assert f"took 2 results from {output};" in resumed.stderr
    for options in (["--fast"], ["--start", "top-right"]):
        assert_refused(run("solve", "-", "--output", output, *options, stdin=batch), "other input or options")
    assert output.read_text() == whole


@needs_signals
def test_a_result_cut_short_by_ctrl_c_is_not_kept(output, start):
    solver = start(*GRIDCLAIM, "solve", "2x1:01,1", ENDLESS, "--output", output)
    until(has_lines(output, 1))
    time.sleep(0.3)
    solver.send_signal(signal.SIGINT)
    assert (solver.wait(), len(results(output))) == (130, 1)


def test_a_file_has_the_printed_results_and_says_where_they_are_from(output):
    command, batch = ("solve", "flood:1x2:12", "-"), "2x1:01,1\n2x1:0,1\n3x1:012,2\n"
    printed = [json.loads(line) for line in run(*command, "--json", stdin=batch).stdout.splitlines()]
    run(*command, "--output", output, stdin=batch)
    places = [{"input": number, "line": line} for number, line in [(1, 1), (2, 1), (2, 3)]]
    assert [without(result, "key") for result in results(output)] == list(map(dict.__or__, printed, places))


@pytest.mark.parametrize("command", [("solve", "dots:1x1"), MATCH])
def test_a_dash_is_no_output_file(command, tmp_path):
    assert_refused(run(*command, "--output", "-", cwd=tmp_path), "--json prints")
    assert not (tmp_path / "-").exists()


def test_a_match_resumes_under_any_name_and_says_so(output):
    begun = run(*MATCH, "--games", 3, "--output", output)
    first, moved = results(output), output.rename(output.with_name("moved.jsonl"))
    resumed = run(*MATCH, "--games", 6, "--output", moved)
    assert begun.stderr == ""
    assert resumed.stderr == f"gridclaim: took 3 results from {moved}; delete it to start afresh\n"
    report = json.loads(resumed.stdout)
    assert results(moved)[:3] == first
    assert (report["games"], report["seed"]) == (6, json.loads(begun.stdout)["seed"])
    assert report["results"] == [without(game, "key", "seed", "slowest") for game in results(moved)]
    finished = run(*MATCH, "--games", 6, "--output", moved)
    assert (finished.stdout, "took 6 results" in finished.stderr) == (resumed.stdout, True)
    assert_refused(run(*MATCH, "--seed", report["seed"] + 1, "--output", moved), "other input or options")


def test_a_first_line_that_is_cut_at_any_byte_holds_up_no_other_seed(output):
    resume(output, "a")
    whole = output.read_bytes()
    for length in range(len(whole) - 1):
        output.write_bytes(whole[:length] + b"\0\0")
        with closing(Journal(output, str)) as journal:
            assert (journal.peek(), list(journal.pending(["b"]))) == ({}, ["b"])


@pytest.mark.parametrize("text", ["my notes", '{"key": "mine', '{"key": "1", ', '{"seed": -1}\n'])
def test_a_match_leaves_another_file_alone(output, text):
    output.write_text(text)
    assert_refused(run(*MATCH, "--output", output), "other input or options")
    assert output.read_text() == text


def test_the_games_of_a_match_can_be_reviewed(output):
    run(*MATCH, "--games", 2, "--seed", 1, "--output", output)
    reviews = [json.loads(line) for line in run("review", output, "--json").stdout.splitlines()]
    for game, review in zip(results(output), reviews, strict=True):
        assert [grade["site"] for grade in review["grades"]] == game["moves"]
        a, b = game["points"]
        assert review["grades"][-1]["outlook"] == (a - b if game["first"] == "a" else b - a)
    better = {(grade["better_site"], grade["better"]) for review in reviews for grade in review["grades"]}
    assert {(None, None)} < better <= {(None, None), *enumerate(Boxes(2, 2).grid.names)}


@pytest.fixture
def cluster(tmp_path, start):
    """A scheduler, its address, and a way to add a worker. All of it listens on loopback alone."""
    quiet = {"stderr": subprocess.DEVNULL, "cwd": tmp_path}
    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    dask, card = (sys.executable, "-m", "dask"), tmp_path / "scheduler.json"
    scheduler = start(*dask, "scheduler", *loopback, "--port", 0, "--scheduler-file", card, **quiet)
    until(lambda: card.exists() and card.read_text().endswith("}"))
    address = json.loads(card.read_text())["address"]

    def add_worker():
        settings = ("--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
        return start(*dask, "worker", address, *loopback, *settings, **quiet)

    return scheduler, address, add_worker


def test_batches_on_a_cluster_outlive_a_worker_but_not_the_scheduler(cluster, start, output, tmp_path):
    from distributed import Client

    scheduler, address, add_worker = cluster
    doomed, _ = add_worker(), add_worker()
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=PATIENCE)
        solver = start(
            *GRIDCLAIM, "solve", "-", "--cluster", address, "--output", output, stdin=subprocess.PIPE
        )
        boards = BOARDS.read_text().splitlines(keepends=True)
        solver.stdin.writelines(boards[:100])
        solver.stdin.flush()
        until(has_lines(output, 100))
        if os.name != "nt":
            # Frozen, the worker is sure to hold unfinished work when it dies.
            doomed.send_signal(signal.SIGSTOP)
        solver.stdin.writelines([*boards[100:], "a bad line\n"])
        solver.stdin.close()
        until(lambda: os.name == "nt" or all(client.processing().values()))
        doomed.kill()
    assert solver.wait() == 2
    assert [(result["line"], result["length"]) for result in results(output)] == list(enumerate(OPTIMA, 1))

    def games(*options):
        return json.loads(run(*MATCH, "--games", 6, "--seed", 1, *options).stdout)["results"]

    assert games("--cluster", address) == games()

    dataset = ("dataset", "boxes:3x3", "--count", 20, "--seed", 1)
    assert run(*dataset, "--cluster", address).stdout == run(*dataset).stdout != ""

    rest = tmp_path / "rest.jsonl"
    command = ("solve", "2x1:01,1", ENDLESS, "--cluster", address, "--output", rest)
    solver = start(*GRIDCLAIM, *command, stderr=subprocess.PIPE)
    until(has_lines(rest, 1))
    scheduler.kill()
    assert solver.stderr.read() == "gridclaim: the connection to the cluster was lost\n"
    assert (solver.wait(), len(results(rest))) == (2, 1)


def test_a_server_plays_on_when_a_worker_dies_and_when_the_whole_cluster_does(cluster, visit):
    from distributed import Client

    scheduler, address, add_worker = cluster
    doomed, _ = add_worker(), add_worker()
    with Client(address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=PATIENCE)
        with launched(
            "serve", "--port", 0, "--no-browser", "--cluster", address, stderr=subprocess.DEVNULL
        ) as server:
            host = visit(server)
            games = [host.socket(host.create(game="dots", seats=[{"level": 4}] * 2)) for _ in range(3)]

            def play_on():
                for game in games:
                    game.ask("ping")
                    played = game.state["board"]["played"]
                    assert (
                        game.until(lambda state, at=played: state["board"]["played"] > at + 1)["warning"]
                        is None
                    )

            def searches():
                return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)

            until(searches)
            doomed.kill()
            before = searches()
            play_on()
            assert searches() > before
            client.close()
            scheduler.kill()
            play_on()


def test_a_worker_with_another_version_is_refused(cluster, tmp_path):
    _, address, add_worker = cluster
    (tmp_path / "gridclaim.py").write_text("__version__ = '0.0.1'")
    add_worker()
    result = run("solve", "dots:1x1", "--cluster", address)
    assert result.returncode == 2
    assert "has gridclaim 0.0.1; install version" in result.stderr


@pytest.mark.parametrize(
    ("address", "words"),
    [("", "needs a scheduler's address"), ("nonsense://127.0.0.1:1", "no Dask scheduler")],
)
def test_a_bad_address_is_refused(address, words):
    assert_refused(run("solve", "dots:1x1", "--cluster", address), words)
