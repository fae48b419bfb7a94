import random
from collections import Counter

import pytest

from gridclaim import SetupError
from gridclaim.play.club.pairing import next_round
from gridclaim.play.club.standings import standings
from gridclaim.play.club.tournament import Entrant, Finish, Pairing, Round, Tournament
from gridclaim.play.match.clocks import TimeControl


def event_of(system, count):
    return Tournament(
        "CODE", "A", "dots", system, (3, 3), TimeControl(60), [Entrant(f"{n}", f"P{n}") for n in range(count)]
    )


def play_round(event, choose=min):
    event.rounds.append(next_round(event, 0))
    for pairing in event.rounds[-1].pairings:
        pairing.finish = Finish([choose(pairing.entrants)], 9, 1.0)


def meetings(event):
    return Counter(frozenset(each.entrants) for each in event.pairings)


@pytest.mark.parametrize("count", range(2, 14))
def test_a_round_robin_takes_the_fewest_rounds_and_shares_out_first_moves(count):
    event = event_of("round robin", count)
    for _ in range(count - 1 + count % 2):
        play_round(event)
    assert list(meetings(event).values()) == [1] * (count * (count - 1) // 2)
    firsts = Counter(each.entrants[0] for each in event.pairings)
    assert all(abs(2 * firsts[each] - (count - 1)) <= 3 for each in range(count))
    assert [each.points for each in standings(event)] == list(reversed(range(count)))
    with pytest.raises(SetupError, match="everyone has played"):
        next_round(event, 0)


@pytest.mark.parametrize("seed", range(20))
def test_with_latecomers_and_leavers_all_who_stay_meet_exactly_once(seed):
    chance = random.Random(seed)
    event = event_of("round robin", chance.randint(4, 8))
    for number in range(3):
        play_round(event)
        event.entrants.append(Entrant(f"late{number}", f"Late {number}"))
        chance.choice(event.entrants).has_left |= chance.random() < 0.5
    with pytest.raises(SetupError, match="everyone has played"):  # noqa: PT012
        for _ in range(30):
            play_round(event)
    met = meetings(event)
    assert set(met.values()) == {1}
    assert all(
        frozenset((one, other)) in met for one in event.present for other in event.present if one < other
    )


def test_a_swiss_pairs_equal_scores_and_so_finds_one_winner_among_sixteen_in_four_rounds():
    event = event_of("swiss", 16)
    for _ in range(4):
        play_round(event)
    assert Counter(each.points for each in standings(event)) == {4: 1, 3: 4, 2: 6, 1: 4, 0: 1}
    assert Tournament.from_json(event.to_json()) == event


def test_a_swiss_gives_no_one_a_second_bye_or_a_second_meeting():
    event, chance = event_of("swiss", 9), random.Random(1)
    for _ in range(5):
        play_round(event, chance.choice)
    assert (len({bye for each in event.rounds for bye in each.byes}), set(meetings(event).values())) == (
        5,
        {1},
    )


@pytest.mark.parametrize(("system", "breaks"), [("swiss", [2, 2, 2, 2]), ("round robin", [1.5, 0.5, 1, 0.5])])
def test_tie_breaks_count_the_opponents_points(system, breaks):
    event = event_of(system, 4)
    for games in ([([0, 1], [0]), ([2, 3], [2, 3])], [([0, 2], [0, 2]), ([1, 3], [1])]):
        event.rounds.append(Round(0, [Pairing(pair, finish=Finish(won, 9, 1.0)) for pair, won in games], []))
    by_entrant = sorted(standings(event), key=lambda each: each.entrant)
    assert [each.points for each in by_entrant] == [1.5, 1, 1, 0.5]
    assert [each.tie_break for each in by_entrant] == breaks
