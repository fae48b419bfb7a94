import pytest
from storing import in_a_loop, watched
from support import after

from gridclaim import Flood, Match, Solution, parse_position, solve
from gridclaim.play.coaching import flood
from gridclaim.play.match.challenge import Challenge, Help


async def hint(game):
    game.coach.ask_hint()
    await game.tasks.finish("hint")
    return game.coach.hint


@in_a_loop
async def test_following_hints_from_mid_game_takes_as_long_as_the_first_one_said(store):
    game = watched(Match(Flood.random(8, 8, 5, seed=4)), store)
    for _ in range(3):
        game.play(game.match.state.legal_moves()[0])
    promised = 3 + solve(game.match.state).length
    while not game.match.state.is_over:
        assert f"{promised} in all" in (await hint(game)).reason
        game.play(game.coach.hint.move)
    assert (len(game.match.moves), game.match.challenge.helps) == (promised, {Help.HINT})


@in_a_loop
async def test_a_hint_after_undo_does_not_repeat_the_players_mistake(store):
    game = watched(Match(Flood.from_rows(["132314"])), store)
    for step in (lambda: [game.play(move) for move in "42"], game.undo):
        step()
        advice = await hint(game)
    assert (advice.move, "5 moves, 6 in all" in advice.reason) == ("3", True)


@in_a_loop
async def test_a_solution_stays_open_step_after_step_whatever_was_asked_before(store):
    game = watched(
        Match(parse_position("flood:5x5:1234523456345614561256123"), challenge=Challenge(5)), store
    )
    await game.tasks.finish("par")
    for move in "654":
        game.play(move)
    await hint(game)
    game.restart()
    game.coach.ask_solution()
    await game.tasks.finish("solution")
    for step in (1, 2):
        game.play(game.coach.advised_move)
        shown = game.coach.adviser.walkthrough
        assert (shown.played, len(shown.moves)) == (step, 8)
    game.undo()
    assert game.coach.adviser.walkthrough.played == 1
    game.play(next(move for move in game.match.state.legal_moves() if move != game.coach.advised_move))
    assert game.coach.adviser.walkthrough is None


@in_a_loop
async def test_a_hint_is_never_worse_than_replaying_pars_line(store, monkeypatch):
    monkeypatch.setattr(flood, "HINT_SECONDS", 0)
    board = Flood.random(30, 30, 12, seed=1)
    par = solve(board, fast=True)
    idle = next(move for move in board.legal_moves() if not board.gain(move))
    assert solve(board.play(idle), seconds=0).length > par.length
    game = watched(Match(board, challenge=Challenge(5, par=par)), store)
    game.play(idle)
    game.coach.ask_solution()
    await game.tasks.finish("solution")
    line = game.coach.adviser.walkthrough.moves
    assert (len(line) <= par.length, after(game.match.state, line).is_over) == (True, True)


@pytest.mark.parametrize(("slack", "ending"), [(1, "3 in all."), (0, "The limit of 2 can no longer be met.")])
@in_a_loop
async def test_a_hint_says_when_the_limit_can_no_longer_be_met(store, slack, ending):
    game = watched(
        Match(Flood.from_rows(["123"]), challenge=Challenge(slack, par=Solution(("2", "3"), 2))), store
    )
    game.play("3")
    assert (await hint(game)).reason.endswith(ending)
