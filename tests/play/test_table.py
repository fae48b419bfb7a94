import asyncio
import contextlib
import functools
import time
from datetime import date

import pytest
from support import shared_worker

from gridclaim import Boxes, Dots, Flood, IllegalMoveError, Match, Seat, Solution, solve
from gridclaim.engines.worker import process as worker_module
from gridclaim.engines.worker.process import EngineBusyError, Worker
from gridclaim.play.exchange.links import match_from_query
from gridclaim.play.live.game import LiveGame, StaleGameError
from gridclaim.play.match.challenge import Challenge, Help
from gridclaim.play.opening import daily_game
from gridclaim.play.storage.statistics import Against, against_computer
from gridclaim.play.storage.store import Store

ENDLESS = Flood.random(40, 40, 10, seed=1)


def in_a_loop(test):
    return functools.wraps(test)(lambda *arguments, **fixtures: asyncio.run(test(*arguments, **fixtures)))


@pytest.fixture
def store():
    with contextlib.closing(Store()) as opened:
        yield opened


def watched(match, store, worker=None, revision=0):
    table = LiveGame(match, store, worker or shared_worker(), revision=revision, pace=0)
    table.save()
    table.watch(lambda: None)
    return table


@in_a_loop
async def test_a_move_is_in_the_store_before_anyone_hears_of_it(store):
    table, seen = watched(Match(Dots(2, 2)), store), []
    table.watch(lambda: seen.append(store.load(table.match.id)[0].moves))
    table.play("b2")
    assert seen == [("b2",)]


@in_a_loop
async def test_undo_and_redo_pass_over_the_computers_replies(store):
    table = watched(Match(Dots(3, 3), [Seat(), Seat(level=3)]), store)
    table.play("a1")
    with pytest.raises(IllegalMoveError, match="Computer's turn"):
        table.play("d4")
    await table.tasks.finish("computer")
    moves = table.match.moves
    table.undo()
    assert table.match.moves == ()
    table.redo()
    assert (table.match.moves, len(moves)) == (moves, 2)


@in_a_loop
async def test_computers_play_each_other_to_the_end(store):
    table = watched(Match(Boxes(2, 2), [Seat(level=1), Seat(level=8)]), store)
    await table.tasks.finish("computer")
    assert table.match.state.is_over


@in_a_loop
async def test_two_programs_on_one_game_never_overwrite_each_other(store):
    first = watched(Match(Dots(2, 2)), store)
    with contextlib.closing(Store()) as other_store:
        second = watched(other_store.load(first.match.id)[0], other_store)
        first.play("a1")
        with pytest.raises(StaleGameError, match="another window"):
            second.play("c3")
        second.play("c3")
    assert store.load(first.match.id)[0].moves == ("a1", "c3")


@in_a_loop
async def test_a_full_disk_warns_and_play_goes_on_and_is_saved_once_there_is_room(store):
    table = watched(Match(Boxes(30, 30)), store)
    store._run("PRAGMA max_page_count = 1")
    for move in table.match.state.legal_moves()[:600]:
        table.play(move)
    assert "disk is full" in table.warning
    store._run("PRAGMA max_page_count = 100000")
    table.play(table.match.state.legal_moves()[0])
    assert (table.warning, len(store.load(table.match.id)[0].moves)) == (None, 601)


@in_a_loop
async def test_going_back_into_a_finished_game_keeps_its_result_exactly_once_and_no_worse(store):
    table = watched(Match(Flood.from_rows(["123"])), store)
    for move in "23":
        table.play(move)
    for action in (table.undo, table.redo, table.restart):
        action()
        assert [each.summary.helps for each in store.listing() if each.summary.won] == [[]]
    assert table.match.challenge.helps == {Help.RESTART}


@in_a_loop
async def test_a_loss_stands_once_however_far_it_was_played_on_and_however_it_is_left(store):
    challenge = Challenge(0, par=Solution(tuple("23"), 2))
    table = watched(Match(Flood.from_rows(["123"]), challenge=challenge), store)
    for move in "312":
        table.play(move)
    for action in (table.undo, table.undo, table.redo, table.restart):
        action()
        assert [each.summary.result for each in store.listing() if each.summary.result] == [
            "Lost: out of moves."
        ]


@in_a_loop
async def test_only_the_first_ending_counts_against_the_computer(store):
    def results():
        return against_computer(each.summary for each in store.listing())

    table = watched(Match(Dots(1, 1, turn=1), [Seat(), Seat(level=1)]), store)
    await play_to_the_end(table, min)
    first = results()
    assert first == [Against("dots", 1, wins=1, ties=0, losses=0)]
    table.restart()
    await play_to_the_end(table, max)
    assert (results(), sum(each.summary.result is not None for each in store.listing())) == (first, 2)
    assert Match.from_json(table.match.to_json()).is_practice


async def play_to_the_end(table, choose):
    while not table.match.state.is_over:
        if table.computer_is_to_move:
            await table.tasks.finish("computer")
        else:
            table.play(choose(table.match.state.legal_moves()))


@in_a_loop
async def test_a_restart_keeps_the_computers_opening_so_that_redo_brings_the_game_back(store):
    table = watched(Match(Boxes(3, 3), [Seat(level=1), Seat()]), store)
    await play_to_the_end(table, min)
    moves = table.match.moves
    table.restart()
    assert (table.match.moves, table.match.undone) == (moves[:1], moves[1:])


@in_a_loop
async def test_a_game_from_a_link_can_be_given_to_the_computer_as_practice_but_not_later(store):
    table = watched(match_from_query("position=dots:2x2&moves=0.8"), store)
    table.reseat([Seat(), Seat(level=2)])
    assert (table.match.seats[1].level, table.match.is_practice) == (2, True)
    with pytest.raises(IllegalMoveError, match="before the first move"):
        table.reseat([Seat(), Seat(level=8)])


@in_a_loop
async def test_a_daily_board_that_was_won_opens_as_the_win(store):
    day = date(2026, 1, 1)
    table = watched(Match(Flood.from_rows(["123"]), challenge=Challenge(daily=day)), store)
    for move in "23":
        table.play(move)
    table.restart()
    assert daily_game(store, day)[0].moves == ("2", "3")


@in_a_loop
async def test_play_does_not_wait_for_par_and_the_verdict_follows_it(store):
    table = watched(Match(Flood.from_rows(["123"]), challenge=Challenge(0)), store)
    for move in "323":
        table.play(move)
    assert table.match.challenge.verdict(3, True) == "waiting"
    await table.tasks.finish("par")
    assert store.load(table.match.id)[0].challenge.verdict(3, True) == "lost"


@in_a_loop
async def test_beating_a_best_known_par_makes_it_the_players(store):
    table = watched(
        Match(Flood.from_rows(["123"]), challenge=Challenge(0, par=Solution(tuple("323"), 1))), store
    )
    for move in "23":
        table.play(move)
    assert table.match.challenge.par == Solution(("2", "3"), 1)


@in_a_loop
async def test_following_hints_from_mid_game_takes_as_long_as_the_first_one_said(store):
    table = watched(Match(Flood.random(8, 8, 5, seed=4)), store)
    for _ in range(3):
        table.play(table.match.state.legal_moves()[0])
    promised = 3 + solve(table.match.state).length
    while not table.match.state.is_over:
        table.coach.ask_hint()
        await table.tasks.finish("hint")
        assert f"{promised} in all" in table.coach.hint.reason
        table.play(table.coach.hint.move)
    assert (len(table.match.moves), table.match.challenge.helps) == (promised, {Help.HINT})


@in_a_loop
async def test_the_clock_stands_while_no_one_watches(store):
    table = LiveGame(Match(Dots(2, 2)), store, shared_worker())
    table.watch(print)
    assert table.match.clock.is_running
    table.unwatch(print)
    assert not table.match.clock.is_running


@in_a_loop
async def test_low_levels_play_while_the_engine_is_cold_and_a_hint_says_that_it_waits(store):
    with contextlib.closing(Worker()) as cold:
        table = watched(Match(Dots(3, 3), [Seat(level=3), Seat()]), store, cold)
        await table.tasks.finish("computer")
        assert (len(table.match.moves), cold._process) == (1, None)
        table.coach.ask_hint()
        assert table.is_getting_ready


@in_a_loop
async def test_killing_the_engine_loses_nothing_and_it_comes_back():
    with contextlib.closing(Worker()) as worker:
        job = asyncio.create_task(worker.run("flood", solve, ENDLESS, seconds=0.5))
        await asyncio.wrap_future(worker.warm_up("flood"))
        first = worker._process.child
        first.kill()
        assert (await job).length > 0
        assert worker._process.child.pid != first.pid


@in_a_loop
async def test_too_much_engine_work_is_refused_and_cancelled_work_stops(monkeypatch):
    monkeypatch.setattr(worker_module, "MAX_JOBS", 2)
    with contextlib.closing(Worker()) as worker:
        await asyncio.wrap_future(worker.warm_up("flood"))
        jobs = [
            asyncio.create_task(worker.run("flood", solve, ENDLESS, fast=True, seconds=3600))
            for _ in range(3)
        ]
        with pytest.raises(EngineBusyError):
            await jobs.pop()
        for job in jobs:
            job.cancel()
        give_up = time.monotonic() + 120
        while worker._process.jobs and time.monotonic() < give_up:
            await asyncio.sleep(0.02)
        assert not worker._process.jobs


@in_a_loop
async def test_a_hint_after_undo_does_not_repeat_the_players_mistake(store):
    table = watched(Match(Flood.from_rows(["132314"])), store)
    for step in (lambda: [table.play(move) for move in "42"], table.undo):
        step()
        table.coach.ask_hint()
        await table.tasks.finish("hint")
    assert (table.coach.hint.move, "5 moves, 6 in all" in table.coach.hint.reason) == ("3", True)


@in_a_loop
async def test_help_taken_in_another_program_is_not_erased(store):
    first = watched(Match(Flood.from_rows(["123"])), store)
    watched(store.load(first.match.id)[0], store).note_help(Help.SOLUTION)
    first.play("2")
    assert store.load(first.match.id)[0].challenge.helps == {Help.SOLUTION}


@in_a_loop
async def test_a_review_counts_against_a_later_retry_but_not_against_its_own_game(store):
    table = watched(Match(Flood.from_rows(["123"])), store)
    for move in "323":
        table.play(move)
    table.coach.ask_review()
    await table.tasks.finish("review")
    match, revision = store.load(table.match.id)
    watched(match, store, revision=revision).restart()
    assert [each.summary.helps for each in store.listing()] == [["restart", "solution"], []]


@in_a_loop
async def test_running_out_of_moves_is_listed_as_a_loss_and_not_offered_to_resume(store):
    table = watched(
        Match(Flood.from_rows(["123"]), challenge=Challenge(0, par=Solution(("2", "3"), 2))), store
    )
    for move in "31":
        table.play(move)
    assert ([each.summary.result for each in store.listing()], store.latest_unfinished()) == (
        ["Lost: out of moves."],
        None,
    )
