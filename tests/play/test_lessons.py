import pytest

from gridclaim import Stop
from gridclaim.engines.tactics import chains
from gridclaim.play.coaching.lessons import LESSONS, judge

GIVES, ONE, TWO = (
    f"The solver {took}has to give you " for took in ("", "takes 1 square, and ", "takes 2 squares, and ")
)
# What each moral tells of: the final score, and the solver's turns on the way.
STORIES = {
    ("dots", 0): ((2, 0), []),
    ("dots", 1): ((9, 0), [GIVES + "9 squares"]),
    ("dots", 2): ((8, 1), [ONE + "8 squares"]),
    ("dots", 3): ((8, 1), [ONE + "8 squares"]),
    ("boxes", 0): ((2, 0), []),
    ("boxes", 1): ((8, 1), [ONE + "a loop of 8"]),
    ("boxes", 2): ((5, 1), [ONE + "a chain of 5"]),
    ("double-deal", 0): ((6, 2), [TWO + "a chain of 4"]),
    ("double-deal", 1): ((5, 4), ["The solver takes 4 squares, and has to give you a chain of 5"]),
    ("double-deal", 2): ((3, 1), []),
    ("long-chains", 0): ((7, 2), [GIVES + "a chain of 3", TWO + "a chain of 6"]),
    ("long-chains", 1): ((7, 2), [GIVES + "2 squares", TWO + "a chain of 5"]),
    ("long-chains", 2): ((8, 4), [GIVES + "a chain of 4", TWO + "a chain of 4", TWO + "a chain of 4"]),
}


def judged(step, moves=()):
    return {move: judge(step, moves, move, stop=Stop()) for move in step.match(moves).state.legal_moves()}


@pytest.mark.parametrize(
    ("name", "index"),
    [(name, index) for name, lesson in LESSONS.items() for index in range(len(lesson.steps))],
)
def test_every_right_way_through_a_step_bears_out_its_moral(name, index):
    step, waiting, seen, endings = LESSONS[name].steps[index], [((), ())], set(), []
    assert any(each.better for each in judged(step).values())
    while waiting:
        moves, told = waiting.pop()
        for each in judged(step, moves).values():
            state = step.match(each.moves).state
            said = (*told, each.comment[len("Good. ") : -1]) if each.comment.startswith("Good. The") else told
            if each.better:
                assert each.moves == moves
            elif each.done:
                endings.append((state.scores, list(told)))
            elif (state.taken, state.scores, said) not in seen:
                seen.add((state.taken, state.scores, said))
                waiting.append((each.moves, said))
    assert endings
    assert all(ending == STORIES[name, index] for ending in endings)


@pytest.mark.parametrize(("name", "index"), [("dots", 3), ("boxes", 2)])
def test_any_sacrifice_of_one_square_is_right_where_the_task_asks_for_one(name, index):
    comments = [each.comment for each in judged(LESSONS[name].steps[index]).values()]
    assert not any("gave away 1 square" in comment for comment in comments)


@pytest.mark.parametrize(
    ("index", "is_first", "dots", "long"), [(0, True, 16, 2), (1, False, 16, 1), (2, False, 20, 3)]
)
def test_the_long_chain_lesson_counts_what_is_on_the_board(index, is_first, dots, long):
    step = LESSONS["long-chains"].steps[index]
    start = step.match().state
    (right,) = (move for move, each in judged(step).items() if not each.better)
    assert (start.taken.bit_count() % 2 == 0, (start.rows + 1) * (start.cols + 1)) == (is_first, dots)
    assert sum(len(chain.regions) > 2 for chain in chains(start.play(right))) == long
    assert f"{dots} dots" in step.task


def test_a_wrong_move_is_told_with_the_score_that_it_leads_to():
    step = LESSONS["double-deal"].steps[0]
    assert judge(step, ["b1-b2", "c1-c2"], "d1-d2", stop=Stop()).comment == (
        "Not that one: it took 1 square that should have been left to the opponent. "
        "You would tie 4\u20134, but you can win 6\u20132."
    )
