from datetime import UTC, datetime

import pytest
from support import until

from gridclaim import Boxes, Dots, Match
from gridclaim.play.match.archive import export_archive


def finish(ann, bo):
    for player, move in zip((ann, bo, ann, bo, bo, ann), ("a1", "b1", "a2", "b2", "c1", "c2"), strict=True):
        assert player.move(move) is None


def test_the_server_checks_seat_then_end_then_turn_then_state_number(room):
    ann, bo, invited = room
    watcher = invited()
    assert watcher.ask("move", move="a1", revision=99) == "You are watching this game, not playing in it."
    assert bo.ask("move", move="a1", revision=99) == "It is Ann's turn."
    assert "board changed" in ann.ask("move", move="a1", revision=99)
    assert "off the board" in ann.move("z9")
    finish(ann, bo)
    assert bo.ask("move", move="a1", revision=99) == "The game is over."
    watcher.ask("ping")
    assert (watcher.state["result"], watcher.state["room"]["spectators"]) == ("A tie, 1\u20131.", 1)


def test_a_taken_seat_or_name_is_refused_and_only_the_host_frees_anothers_seat(room):
    ann, bo, invited = room
    late = invited()
    assert "taken" in late.ask("sit", seat=1)
    assert "Only the host" in bo.ask("vacate", seat=0)
    assert ann.ask("vacate", seat=1) is None
    assert "both have the name" in late.ask("sit", seat=1, name="ANN")
    assert "both have the colour" in late.ask("sit", seat=1, color="blue")
    assert late.ask("sit", seat=1, name="Cy", color="pink") is None
    assert "watching" in bo.move("a1")


def test_a_takeback_needs_the_opponents_consent(room):
    ann, bo, invited = room
    ann.move("a1")
    assert ann.ask("undo") is None
    assert "waiting for your answer" in ann.ask("answer", allow=True)
    assert "watching" in invited().ask("answer", allow=True)
    bo.ask("answer", allow=False)
    ann.ask("ping")
    assert {"type": "refused", "reason": "Bo would rather play on."} in ann.heard
    assert ann.state["board"]["played"] == 1
    ann.ask("undo")
    bo.ask("answer", allow=True)
    assert bo.state["board"]["played"] == 0


def test_a_takeback_lapses_when_the_game_moves_on(room):
    ann, bo, _ = room
    ann.move("a1")
    ann.ask("undo")
    bo.move("b1")
    assert bo.ask("answer", allow=True) is not None


def test_freeing_a_seat_is_no_way_round_consent(room):
    ann, _, _ = room
    ann.move("a1")
    ann.ask("vacate", seat=1)
    assert "every seat" in ann.ask("undo")


@pytest.mark.parametrize("command", ["redo", "restart", "retry", "hint", "overlay", "review"])
def test_a_game_with_friends_has_no_one_sided_help(room, command):
    room[0].move("a1")
    assert room[1].ask(command, played=0, on=True) is not None


def test_both_players_get_the_same_rematch_with_the_other_first(host, room):
    ann, bo, _ = room
    assert "Finish" in bo.ask("rematch")
    finish(ann, bo)
    for player in (bo, ann):
        player.ask("rematch")
    (game,) = {message["id"] for player in (ann, bo) for message in player.heard if message["type"] == "go"}
    state = host.socket(game).state
    assert (state["board"]["turn"], state["mine"], state["room"]["open"]) == (1, [0], [])


def test_after_a_rematch_the_old_game_stands_and_leaving_it_frees_the_new_seat(host, room):
    ann, bo, _ = room
    finish(ann, bo)
    ann.ask("rematch")
    assert "next game has begun" in bo.ask("undo")
    assert not bo.state["canUndo"]
    assert bo.ask("vacate", seat=1) is None
    assert host.socket(bo.state["room"]["rematch"]).state["room"]["open"] == [1]


def test_the_clock_waits_for_the_last_seat(host):
    socket = host.socket(host.create(game="dots", seats=[{}, {"friend": True}]))
    assert not socket.state["clockRuns"]
    socket.ask("sit", seat=1)
    assert socket.state["clockRuns"]


def test_all_games_export_and_import_whole_and_only_once(host):
    matches = [Match(Dots(2, 2)), Match(Boxes(1, 1))]
    matches[0].play("b2")
    matches[0].clock.pause()
    for day, match in zip((2, 1), matches, strict=True):
        match.last_played = datetime(2020, 1, day, tzinfo=UTC)
    archive = export_archive(matches)
    for added in (2, 0):
        answer = host.http.post("/api/files", content=archive).json()
        assert answer == {"ids": [match.id for match in matches], "added": added}
    assert host.http.get("/api/archive").text == archive


def test_a_faulty_file_is_refused_by_name_and_opens_nothing(host):
    response = host.http.post("/api/files?name=mine.txt", content="dots:2x2\ndots:0x2\n")
    assert response.json()["error"].startswith("mine.txt, line 2:")
    assert host.http.get("/api/games").json()["games"] == []


def test_the_players_of_a_finished_game_cannot_be_rewritten(room):
    ann, bo, invited = room
    finish(ann, bo)
    bo.ask("vacate", seat=1)
    assert "The game is over" in invited().ask("sit", seat=1, name="Mallory")


def test_on_a_network_an_open_seat_is_offered_to_all_even_with_no_one_in_the_room(lan, host, visit):
    game = host.create(game="dots", seats=[{}, {"friend": True}])
    lobby_guest = visit(lan, f"/?guest={lan.access.guest_key}")
    listed = [
        [(each["id"], each["seated"]) for each in who.http.get("/api/rooms").json()["rooms"]]
        for who in (host, lobby_guest)
    ]
    assert listed == [[(game, True)], [(game, False)]]


def test_a_link_with_fewer_seats_than_players_gives_the_rest_to_the_host(host):
    state = host.socket(host.create(query="position=boxes:1x2", seats=[{"friend": True}])).state
    assert (state["room"]["open"], state["mine"]) == ([0], [1])


def test_a_takeback_says_everything_that_would_go(room):
    ann, bo, _ = room
    ann.move("a1")
    ann.ask("undo")
    assert ann.state["room"]["takeback"]["words"] == "Ann would like to take back a1."
    for player, move in ((bo, "b1"), (ann, "a2"), (bo, "b2"), (bo, "c1")):
        player.move(move)
    ann.ask("undo")
    assert ann.state["room"]["takeback"]["words"] == (
        "Ann would like to take back a2. That also takes back 2 later moves by Bo. Bo would lose 1 square."
    )


@pytest.mark.parametrize("is_open", [True, False], ids=["open", "closed"])
def test_a_rematch_that_was_deleted_can_be_offered_again(lan, host, room, is_open):
    ann, bo, _ = room
    finish(ann, bo)
    ann.ask("rematch")
    first = ann.state["room"]["rematch"]
    if not is_open:
        for player in (ann, bo):
            player.connection.close()
        until(lambda: not lan.services.lobby.rooms)
    assert host.http.delete(f"/api/games/{first}").status_code == 200
    again = host.socket(ann.state["id"])
    assert (again.state["room"]["rematch"], again.ask("rematch")) == (None, None)
    assert host.socket(again.state["room"]["rematch"]).first["type"] == "state"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"do": "move", "revision": 0}, '"move" is missing.'),
        ({"do": "move", "move": "a1", "revision": "0"}, "\"revision\" must be a whole number, not '0'."),
        ({"do": "seats", "seats": [3]}, 'Each of "seats" must be an object, not 3.'),
        ({"do": "press"}, "There is no command 'press'."),
    ],
)
def test_a_malformed_message_is_refused_by_its_field(host, fields, reason):
    assert host.socket(host.create(game="dots")).ask(**fields) == reason
