import json

import pytest
from bot_support import answering, command, match
from support import GRIDCLAIM, after

from gridclaim import SetupError
from gridclaim.arena.contestants import TimeLimits
from gridclaim.arena.games import play_game, schedule
from gridclaim.arena.protocol import Engine
from gridclaim.arena.referees import referee_for
from gridclaim.core.cube import Cube, CubeSetup

SHORT = "cube:sides=1,ticks=60"


def played(players, game=SHORT, **options):
    return [play_game(each) for each in schedule(game, players, 2, TimeLimits(grace=60), **options)]


def test_a_match_replays_and_resumes(tmp_path):
    options = (SHORT, "level:3", "level:1", "--opening", 2, "--jobs", 1, "--games")
    match(*options, 1, "--seed", 1, "--output", tmp_path / "games")
    games = match(*options, 4, "--output", tmp_path / "games")["results"]
    assert games == match(*options, 4, "--seed", 1)["results"]
    assert games[0]["moves"][:2] == games[1]["moves"][:2]
    for game in games:
        end = after(Cube(CubeSetup(1, ticks=60)), game["moves"])
        assert (end.is_over, game["points"]) == (True, list(end.scores[:: 1 if game["first"] == "a" else -1]))


def test_a_bot_is_told_its_seat_and_the_state_but_not_the_other_key(tmp_path):
    log = tmp_path / "requests"
    spy = answering(tmp_path, f"print(json.dumps(request), file=open({str(log)!r}, 'a')) or 'u'")
    games = played((spy, "level:2"), "cube:ticks=3")
    requests = [json.loads(line) for line in log.read_text().splitlines()]
    assert [(each["player"], len(each["moves"])) for each in requests] == [
        (p, n) for p in (0, 1) for n in range(3)
    ]
    assert [{keys[seat] for keys in game.moves} for seat, game in enumerate(games)] == [{"U"}] * 2
    assert CubeSetup(**requests[0]["setup"]) == CubeSetup(ticks=3)
    runner = requests[2]["runners"][0]
    assert len(runner.pop("land")) == 9
    assert runner == {"at": ["left", 7, 9], "heading": "U", "trail": [["left", 7, 9]], "away": 0}


@pytest.mark.parametrize(("move", "words"), [("'UU'", "none of the keys"), ("1", "must be text")])
def test_a_bad_key_forfeits_from_either_seat(tmp_path, move, words):
    for game in played(("level:1", answering(tmp_path, move))):
        assert (game.offender, words in game.offence) == (1, True)


def test_the_engine_plays_the_cube():
    games = played((command(*GRIDCLAIM, "engine"), "level:1"), "cube:ticks=80")
    assert [(game.offender, game.score) for game in games] == [(None, 1)] * 2
    assert '"player" is missing' in Engine(8).answer(b'{"game": "cube"}')["error"]
    assert "1 to 3" in Engine(8).answer(b'{"game": "cube", "player": 0, "level": 4}')["error"]


@pytest.mark.parametrize("game", ["cube:4", "cube:sides=2", "cube:colour=1", "cube:ticks=1,ticks=2"])
def test_bad_settings_are_refused(game):
    with pytest.raises(SetupError, match="sides"):
        referee_for(game)
