import math
from collections import Counter

import pytest
from bot_support import bot, match
from support import run

from gridclaim.arena.contestants import TimeLimits
from gridclaim.arena.games import play_game, schedule
from gridclaim.arena.ratings import ratings
from gridclaim.arena.score import elo
from gridclaim.cli.arena_report import round_robin_figures

LEVELS = ("level:2", "level:1", "level:3")


def test_each_plays_each_from_both_sides_and_the_table_adds_up():
    report = match("boxes:4x4", *LEVELS, "--games", 10, "--opening", 3, "--seed", 1, "--jobs", 2)
    meetings = Counter((game["a"], game["b"], game["first"]) for game in report["results"])
    assert (len(meetings), set(meetings.values()), report["games"]) == (6, {5}, 30)
    assert len({tuple(game["moves"][:3]) for game in report["results"][:6]}) == 1
    assert [row["player"] for row in report["ratings"]] == ["level:3", "level:2", "level:1"]
    for row in report["ratings"]:
        wins = sum(
            game[side] == row["player"] and game["score"] == score
            for game in report["results"]
            for side, score in (("a", 1), ("b", 0))
        )
        assert (row["games"], row["wins"]) == (20, wins)
    assert [pairing["games"] for pairing in report["pairings"]] == [10] * 3


def test_a_round_robin_can_be_extended_from_an_odd_number_of_games(tmp_path):
    output = tmp_path / "games.jsonl"
    first = match("dots:2x2", *LEVELS, "--games", 1, "--opening", 2, "--jobs", 1, "--output", output)
    options = ("dots:2x2", *LEVELS, "--games", 4, "--opening", 2, "--jobs", 1)
    assert (
        match(*options, "--output", output)["results"] == match(*options, "--seed", first["seed"])["results"]
    )


def test_a_name_stays_text_and_forfeits_are_charged_to_it(tmp_path):
    crasher = bot(tmp_path, "pass") + " \x1b[31m"
    result = run("arena", "dots:1x1", "level:1", crasher, "level:1", "--games", 1, "--jobs", 1)
    assert "\x1b" not in result.stdout + result.stderr
    assert result.stderr.count("\\x1b[31m forfeits") == 2
    rank, _, _, games, won, _, lost, _, forfeits, *_, name = result.stdout.splitlines()[-1].split()
    assert (rank, games, won, lost, forfeits, name) == ("3", "2", "0", "2", "2", "\\x1b[31m")


def test_one_that_is_cut_short_rates_those_who_have_played():
    fixture = next(schedule("dots:1x1", LEVELS, 2, TimeLimits()))
    rows = round_robin_figures(LEVELS, [(fixture, play_game(fixture))])["ratings"]
    assert [row["player"] for row in rows] == ["level:1", "level:2"]


def test_two_players_differ_by_the_elo_of_their_score_with_one_more_draw():
    one, other = ratings(2, [(0, 1, 1)] * 70 + [(1, 0, 1)] * 29)
    assert (one.elo, other.elo) == pytest.approx((elo(0.705) / 2, -elo(0.705) / 2))
    assert one.margin == pytest.approx(1.96 * 200 / math.log(10) / math.sqrt(100 * 0.705 * 0.295), rel=1e-3)


@pytest.mark.parametrize("games", [1, 50, 20_000])
def test_the_ratings_predict_each_players_points_even_after_clean_sweeps(games):
    results = [(a, b, 1 if b - a > 1 or a else 0.5) for a in range(5) for b in range(a + 1, 5)] * games
    found = [rating.elo for rating in ratings(5, results)]
    assert sum(found) == pytest.approx(0, abs=1e-4)
    for player, own in enumerate(found):
        points = 2 + sum(score if a == player else 1 - score for a, b, score in results if player in (a, b))
        expected = sum((games + 1) / (1 + 10 ** ((other - own) / 400)) for other in found) - (games + 1) / 2
        assert expected == pytest.approx(points)
