import math
import random

import pytest
from bot_support import READY, bot, match
from support import run

from gridclaim import SetupError
from gridclaim.arena.sprt import Sprt

CLEAR = ("boxes:3x3", "level:3", "level:1", "--sprt", "0,100")


def chance(elo):
    return 1 / (1 + 10 ** (-elo / 400))


def test_pairs_that_are_won_or_lost_whole_give_walds_ratio():
    for wins, losses in ((30, 20), (7, 0), (0, 7), (0, 0)):
        p0, p1 = chance(-10), chance(40)
        wanted = wins * math.log(p1 / p0) + losses * math.log((1 - p1) / (1 - p0))
        assert Sprt(-10, 40, pairs=[losses, 0, 0, 0, wins]).llr == pytest.approx(wanted, abs=1e-9)


def test_a_long_match_agrees_with_the_normal_approximation():
    pairs = [500, 2400, 4000, 2560, 540]
    mean = sum(count * score / 4 for score, count in enumerate(pairs)) / 10_000
    variance = sum(count * (score / 4 - mean) ** 2 for score, count in enumerate(pairs)) / 10_000
    wanted = 10_000 * (chance(5) - 0.5) * (2 * mean - 0.5 - chance(5)) / (2 * variance)
    assert Sprt(0, 5, pairs=pairs).llr == pytest.approx(wanted, rel=0.01)


@pytest.mark.parametrize(("truth", "wrong"), [(0, "H1"), (150, "H0")])
def test_the_wrong_claim_is_seldom_accepted(truth, wrong):
    rng, verdicts = random.Random(1), []
    for _ in range(200):
        test = Sprt(0, 150)
        while not test.accepted:
            for _ in range(2):
                test.add(float(rng.random() < chance(truth)))
        verdicts.append(test.accepted)
    assert verdicts.count(wrong) <= 0.08 * len(verdicts)


def test_a_match_stops_at_the_first_pair_that_decides_it_and_stays_stopped(tmp_path):
    output = tmp_path / "games.jsonl"
    short = match(*CLEAR, "--seed", 1, "--games", 5, "--jobs", 1, "--output", output)
    assert (short["games"], short["sprt"]["accepted"], sum(short["sprt"]["pairs"])) == (5, None, 2)
    report = match(*CLEAR, "--jobs", 2, "--output", output)
    assert (report["sprt"]["accepted"], report["games"]) == ("H1", 2 * sum(report["sprt"]["pairs"]))
    test = Sprt(0, 100)
    for game in report["results"]:
        assert test.accepted is None
        test.add(game["score"])
    assert match(*CLEAR, "--jobs", 1, "--output", output) == report


def test_a_decided_match_gives_up_the_games_under_way(tmp_path):
    # It forfeits two games, and then would take twelve minutes over each.
    source = f"""{READY}import json, pathlib
games = pathlib.Path({str(tmp_path / "games")!r})
with games.open("a") as file: file.write("x")
for line in sys.stdin:
    if len(games.read_text()) <= 2: break
    time.sleep(0.6)
    taken = json.loads(line)["moves"]
    print(json.dumps({{"move": min(set(range(2601)) - set(taken))}}), flush=True)
"""
    report = match("dots:50x50", "level:1", bot(tmp_path, source), "--sprt", "-900,900", "--jobs", 1)
    assert (report["games"], report["sprt"]["accepted"]) == (2, "H1")


def test_repeated_games_get_a_warning():
    result = run("arena", "dots:1x1:1110", "level:1", "level:2", "--sprt", "0,100", "--jobs", 1)
    assert "H0 accepted" in result.stdout
    assert "only 2 of " in result.stderr


@pytest.mark.parametrize("text", ["5", "a,b", "0,5,1", "5,0", "5,5", "0,nan", "0,inf", "0,5,0,0.1", ""])
def test_bad_bounds_are_refused(text):
    with pytest.raises(SetupError, match="--sprt"):
        Sprt.parse(text)
