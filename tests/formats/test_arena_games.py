"""A game as the arena writes it is read back, for resuming and as a match."""

import json

import pytest

from gridclaim import FormatError
from gridclaim.arena.games import Played
from gridclaim.play.exchange.files import open_matches

WON = Played(1, (2, 3, 0, 1), (1, 0), (0.5, 0.25))
GAME = WON.to_fields("boxes:1x1", ("cmd:python bot.py", "level:2"), 2)
LINE = json.dumps(GAME)


@pytest.mark.parametrize(
    "played", [WON, *(Played(0, (2,), (0, 0), (0.5, 0.0), side, "exited") for side in (0, 1))]
)
def test_a_line_gives_back_the_result(played):
    fields = {**played.to_fields("boxes:1x1", ("x", "y"), 1), "slowest": played.slowest}
    assert Played.from_fields(json.loads(json.dumps(fields))) == played


@pytest.mark.parametrize("form", [None, "arena", "json"])
@pytest.mark.parametrize("text", [LINE, json.dumps(GAME, indent=2)])
def test_a_game_opens_with_each_player_in_their_seat(text, form):
    (match,) = open_matches(text.encode(), "game", form)
    assert match.moves == ("a1-a2", "b1-b2", "a1-b1", "a2-b2")
    assert [seat.name for seat in match.seats] == ["B level:2", "A cmd:python bot.py"]
    assert match.state.scores == (0, 1)


def test_a_request_to_a_bot_opens_too():
    matches = open_matches(f'{LINE}\n{{"game": "dots:1x2:110100:39", "moves": [4]}}\n'.encode(), "games")
    assert [match.state.scores for match in matches] == [(0, 1), (3, 0)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (json.dumps(GAME | {"moves": [0, 0]}), "move 2: a1-b1 is already taken"),
        (json.dumps(GAME | {"first": 0}), '"first" must be text'),
        (json.dumps(GAME | {"first": "c"}), '"first" must be "a" or "b"'),
        (json.dumps({"game": "boxes:1x1", "results": [GAME]}), "this is the report of a match"),
        (json.dumps(GAME | {"game": "cube", "moves": ["UD"]}), "of the arena's games only Dots and Boxes"),
        (LINE.replace("[2,", "[,"), "this is not valid JSON"),
    ],
)
def test_a_fault_names_its_line(line, words):
    with pytest.raises(FormatError, match=f"games, line 2: {words}"):
        open_matches(f"{LINE}\n{line}\n".encode(), "games")
