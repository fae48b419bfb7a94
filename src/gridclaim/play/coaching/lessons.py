"""Short lessons. They hold positions and words, but no answers: the solver judges each move."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridclaim.core.claim import Claim
from gridclaim.core.errors import IllegalMoveError
from gridclaim.engines.players import MAX_LEVEL
from gridclaim.engines.solving import solve
from gridclaim.engines.stop import Stop
from gridclaim.engines.tactics import giveaway
from gridclaim.formats.position import parse_position
from gridclaim.play.coaching.hints import amount, can_capture, fault, gift, open_points
from gridclaim.play.match.match import Match
from gridclaim.play.match.seats import Seat


@dataclass(frozen=True)
class Exercise:
    """It is played to the end, so that the learner sees what the `moral` says happen."""

    position: str
    task: str
    moral: str

    def match(self, moves: Sequence[str] = ()) -> Match[Claim]:
        start = parse_position(self.position)
        assert isinstance(start, Claim)
        match = Match(start, [Seat("You"), Seat("Solver", level=MAX_LEVEL)])
        for move in moves:
            match.play(move)
        return match


@dataclass(frozen=True)
class Lesson:
    game: str
    title: str
    steps: tuple[Exercise, ...]


@dataclass(frozen=True)
class Judgement:
    """`moves` are those that stand afterwards, with the solver's replies. A wrong move has a `better` one."""

    moves: tuple[str, ...]
    comment: str
    better: str | None = None
    done: bool = False


def judge(step: Exercise, moves: Sequence[str], move: str, *, stop: Stop) -> Judgement:
    match = step.match(moves)
    before = match.state
    if before.turn:
        raise IllegalMoveError("it is the solver's turn")
    match.play(move)
    site, analysis = before.grid.site(move), solve(before, all_moves=True, stop=stop)
    assert analysis.values
    assert analysis.best is not None
    if analysis.values[site] < analysis.value:
        wrong = fault(before, site, analysis.best)
        comment = (
            f"Not that one: it {wrong[0].lower()}{wrong[1:]}. "
            f"You would {_result(before, analysis.values[site])}, but you can {_result(before, analysis.value)}."
        )
        return Judgement(tuple(moves), comment, before.spell(analysis.best))
    handed_over = match.state
    while match.state.turn and (reply := solve(match.state, stop=stop).best) is not None:
        match.play(match.state.spell(reply))
    if match.state.is_over:
        return Judgement(match.moves, f"Yes. {step.moral}", done=True)
    return Judgement(match.moves, f"Good. {_reply(match, handed_over) if handed_over.turn else 'Go on.'}")


def _result(position: Claim, value: int) -> str:
    """How the game ends with best play, if the learner comes out `value` ahead on the squares that are left."""
    total = sum(position.scores) + open_points(position)
    margin = position.scores[0] - position.scores[1] + value
    verb = "win" if margin > 0 else "lose" if margin else "tie"
    return f"{verb} {(total + margin) // 2}\u2013{(total - margin) // 2}"


def _reply(match: Match[Claim], handed_over: Claim) -> str:
    """The solver's turn in words, read from the board so that they are true whichever way the game went."""
    last = match.states[-2]
    site = last.grid.site(match.moves[-1])
    given = gift(last, site)
    if not can_capture(match.state):
        ending = "makes a safe move"
    elif any(giveaway(last, other) < giveaway(last, site) for other in last.free_sites()):
        ending = f"chooses to give you {given}"
    else:
        ending = f"has to give you {given}"
    taken = match.state.scores[1] - handed_over.scores[1]
    return f"The solver takes {amount(last, taken)}, and {ending}." if taken else f"The solver {ending}."


LESSONS = {
    "dots": Lesson("dots", "First steps in Dots", (
        Exercise(
            "dots:1x2:110101",
            "A square goes to whoever selects its fourth corner, and that player moves again. Take both squares.",
            "One capture often sets up the next.",
        ),
        Exercise(
            "dots:3x3:0001111000011010",
            "A square's third corner hands the fourth to your opponent. Find the one dot that gives nothing away, "
            "then take all you can.",
            "You had the last safe dot, so the solver had to give, and each capture led to another.",
        ),
        Exercise(
            "dots:3x3:0001110100011110",
            "Here every dot gives something away. Give as little as you can, then take the rest.",
            "The solver took one square and had to move again, which opened the other eight.",
        ),
        Exercise(
            "dots:3x3:0010000111010010",
            "Two dots are safe, but if you select one, the solver selects the other. Sacrifice one square instead, "
            "then take the rest.",
            "Whoever captures must move again, so a sacrifice can change who runs out of safe moves.",
        ),
    )),
    "boxes": Lesson("boxes", "First steps in Boxes", (
        Exercise(
            "boxes:1x2:1111100",
            "A square goes to whoever draws its fourth side, and that player moves again. Take both squares.",
            "Squares that fall one after another are a chain.",
        ),
        Exercise(
            "boxes:3x3:111010001110100111011010",
            "Every edge here is some square's third side. Give away as little as you can, then take the rest.",
            "The solver took one square and had to move again. The other eight were a loop: a chain with no ends.",
        ),
        Exercise(
            "boxes:2x3:11100011100101001",
            "One safe edge is left, but drawing it loses. Sacrifice one square instead, then take the rest.",
            "Whoever captures must move again, so a sacrifice can change who has to open the long chain.",
        ),
    )),
    "double-deal": Lesson("boxes", "The double-deal", (
        Exercise(
            "boxes:2x4:1111111111111000000000",
            "Whoever finishes the top chain must open the bottom one. So take only two squares, then draw the "
            "edge at the top chain's far end. Play to the end.",
            "That is a double-deal. For two squares you kept control: the solver had to open the next chain.",
        ),
        Exercise(
            "boxes:3x3:111100110111101010110001",
            "The solver has opened a loop of four. To keep control you must leave all four, cut into two pairs. "
            "Is the chain of five worth that? Play to the end.",
            "Four given and five taken wins by one.",
        ),
        Exercise(
            "boxes:1x4:1100111110010",
            "A double-deal costs two squares, so first count what it would win. Play to the end.",
            "A double-deal would have given two squares to win only one.",
        ),
    )),
    "long-chains": Lesson("boxes", "The long chain rule", (
        Exercise(
            "boxes:3x3:011010111110100100010001",
            "A chain of three or more is long. The first player gets control if dots plus long chains is even. "
            "You moved first, with 16 dots: make two long chains, and play on.",
            "16 dots plus 2 long chains is even, so the solver had to open the first long chain.",
        ),
        Exercise(
            "boxes:3x3:001010100111110010100010",
            "Now you moved second, so you want an odd total. With 16 dots, make sure of just one long chain, "
            "and play on.",
            "16 dots plus 1 long chain is odd, so the solver had to open it once the short chains were gone.",
        ),
        Exercise(
            "boxes:4x3:1010000000000010100111111111110",
            "You moved second again, with 20 dots. Make three long chains, then keep control with double-deals "
            "to the end.",
            "You counted the chains to get control, and double-dealt to keep it.",
        ),
    )),
}  # fmt: skip
