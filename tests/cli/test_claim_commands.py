import json

from support import assert_refused, run


def replies(*requests, options=()):
    lines = [request if isinstance(request, str) else json.dumps(request) for request in requests]
    result = run("engine", *options, stdin="\n".join(lines) + "\n")
    assert (result.returncode, result.stderr) == (0, "")
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_solve_prints_the_promised_line():
    result = run("solve", "--json", "--all-moves", "dots:1x2:110100:39", "boxes:1x1:1111")
    assert result.stdout.splitlines() == [
        '{"game": "dots", "value": -6, "exact": true, "best": 4, "values": {"2": -12, "4": -6, "5": -12}}',
        '{"game": "boxes", "value": 0, "exact": true, "best": null, "values": {}}',
    ]


def test_solve_says_in_words_what_is_proved():
    result = run("solve", "dots:1x2:110100:39", "dots:4x5", "boxes:9x9", "--seconds", "0")
    lines = result.stdout.splitlines()
    assert lines[:2] == ["-6 (proved): play b2", "-2 (proved): play c1"]
    assert "(estimated)" in lines[2]


def test_solve_writes_the_value_of_each_move_on_a_diagram():
    assert run("solve", "--all-moves", "dots:1x2:110100:39").stdout.splitlines() == [
        "-6 (proved): play b2",
        "     a       b       c",
        "1    *-------*      -12",
        "     |  (3)     (9)",
        "2    *      [-6]    -12",
    ]


def test_solve_without_book_or_memory_only_estimates():
    result = run("solve", "--json", "--no-book", "--memory", "8", "dots:4x5")
    assert json.loads(result.stdout)["exact"] is False


def test_the_engine_plays_and_gets_ready():
    request = {"game": "dots:1x2:110100:39", "moves": [], "level": 8, "seconds": 60}
    assert replies({"ready": True}, request) == [{"ready": True}, {"move": 4}]


def test_the_engine_keeps_no_state_between_requests():
    games = [[0, 1, 2], [0, 1, 3], [0, 1], [0, 1, 2], [3, 2, 1]]
    moves = replies(*({"game": "boxes:1x1", "moves": each} for each in games), options=["--level", "1"])
    assert [reply["move"] for reply in moves[:2] + moves[3:]] == [3, 2, 3, 0]


def test_the_engine_names_what_is_wrong_and_goes_on():
    bad = {
        "not json": "not valid JSON",
        "[1]": "an object",
        "{}": '"game" is missing',
        '{"game": "flood:1x2:12"}': "dots or boxes",
        '{"game": "dots:99x1"}': "rows",
        '{"game": "dots:1x1", "moves": [0, 0]}': "move 2: a1 is already taken",
        '{"game": "dots:1x1", "moves": [9]}': "no site 9",
        '{"game": "dots:1x1", "moves": ["a1"]}': "whole number",
        '{"game": "dots:1x1", "moves": [0, 1, 2, 3]}': "over",
        '{"game": "dots:1x1", "level": 9}': "level",
        '{"game": "dots:1x1", "seconds": -1}': "seconds",
        '{"game": "dots:1x1", "seconds": NaN}': "seconds",
        '{"game": "dots:1x1", "seed": -1}': "seed",
        "x" * 3_000_000: "1 MB",
    }
    *errors, last = replies(*bad, "", {"game": "dots:1x1", "moves": [0, 1, 2]}, options=["--level", "2"])
    for reply, words in zip(errors, bad.values(), strict=True):
        assert words in reply["error"]
    assert last == {"move": 3}


def test_the_engine_refuses_a_level_that_does_not_exist():
    assert_refused(run("engine", "--level", "0"), "--level")
