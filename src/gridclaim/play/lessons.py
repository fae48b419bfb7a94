"""Short lessons. They hold positions and words, but no answers: the solver judges each move."""

from collections.abc import Sequence
from dataclasses import dataclass

from gridclaim.core.claim import Claim
from gridclaim.core.errors import IllegalMoveError
from gridclaim.engines.players import MAX_LEVEL
from gridclaim.engines.solving import solve
from gridclaim.engines.stop import Stop
from gridclaim.formats.position import parse_position
from gridclaim.play.hints import amount, fault
from gridclaim.play.match import Match
from gridclaim.play.seats import Seat


@dataclass(frozen=True)
class Step:
    """One right move completes it, or with `to_the_end` a whole game of them. `moral` is said then."""

    position: str
    task: str
    moral: str
    to_the_end: bool = False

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
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Judgement:
    """`moves` are those that stand afterwards, with the solver's replies. A wrong move has a `better` one."""

    moves: tuple[str, ...]
    comment: str
    better: str | None = None
    done: bool = False


def judge(step: Step, moves: Sequence[str], move: str, *, stop: Stop) -> Judgement:
    match = step.match(moves)
    before = match.state
    if before.turn:
        raise IllegalMoveError("it is the solver's turn")
    match.play(move)
    site, analysis = before.grid.site(move), solve(before, all_moves=True, stop=stop)
    assert analysis.values
    assert analysis.best is not None
    if loss := analysis.value - analysis.values[site]:
        comment = f"Not that one. {fault(before, site, analysis.best)}: it ends {amount(before, loss)} worse."
        return Judgement(tuple(moves), comment, before.spell(analysis.best))
    while step.to_the_end and match.state.turn and (reply := solve(match.state, stop=stop).best) is not None:
        match.play(match.state.spell(reply))
    done = match.state.is_over or not step.to_the_end
    return Judgement(match.moves, f"Yes. {step.moral}" if done else "Good. Go on.", done=done)


LESSONS = {
    "dots": Lesson("dots", "First steps in Dots", (
        Step(
            "dots:1x2:110101",
            "A square goes to whoever selects its fourth corner, and that player moves again. Take both squares.",
            "One capture often sets up the next.",
            to_the_end=True,
        ),
        Step(
            "dots:3x3:0001111000011010",
            "A square's third corner hands the fourth to your opponent. Find the one dot that gives nothing away.",
            "Now the solver has to give, and each capture will lead you to another.",
        ),
        Step(
            "dots:3x3:0001110100011110",
            "Here every dot gives something away. Give as little as you can.",
            "The solver takes a little, and must then open all the rest for you.",
        ),
        Step(
            "dots:3x3:0010000111010010",
            "There are two safe dots, but after them it is you who must open the board. Sacrifice a square now.",
            "Whoever captures must move again, so a sacrifice changes who runs out of safe moves.",
        ),
    )),
    "boxes": Lesson("boxes", "First steps in Boxes", (
        Step(
            "boxes:1x2:1111100",
            "A square goes to whoever draws its fourth side, and that player moves again. Take both squares.",
            "Squares that fall one after another are a chain.",
            to_the_end=True,
        ),
        Step(
            "boxes:3x3:111010001110100111011010",
            "Every edge here is some square's third side. Give away as little as you can.",
            "The solver takes one square, and must then open the other eight for you.",
        ),
        Step(
            "boxes:3x3:101010001011100110101100",
            "One safe edge is left, but playing it loses. Sacrifice a single square instead.",
            "Whoever captures must move again, so a sacrifice changes who has to open the long chain.",
        ),
    )),
    "double-deal": Lesson("boxes", "The double-deal", (
        Step(
            "boxes:2x4:1111111111111000000000",
            "Take all four squares of the top chain, and you must open the other. Take two, then draw the far "
            "edge to leave the last two. Play to the end.",
            "Two squares bought you control: the solver had to open the next chain.",
            to_the_end=True,
        ),
        Step(
            "boxes:3x3:111100110111101010110001",
            "The solver has opened a loop of four. Keeping control of a loop means leaving four squares, as two "
            "pairs. Is the chain of five worth it? Play to the end.",
            "Four given and five taken wins by one.",
            to_the_end=True,
        ),
        Step(
            "boxes:1x4:1100111110010",
            "Control is only worth what is left to win. Play to the end.",
            "With one square left, leaving two would have cost more than it gained.",
            to_the_end=True,
        ),
    )),
    "long-chains": Lesson("boxes", "The long chain rule", (
        Step(
            "boxes:3x3:011010111110100100010001",
            "A chain of three or more is long. The first player gets control if dots plus long chains make an "
            "even number. You moved first, and there are 16 dots: make two long chains.",
            "16 dots and 2 long chains are even, so the solver must open the first.",
        ),
        Step(
            "boxes:3x3:001010100111110010100010",
            "Now you moved second, so you want an odd total. Make sure that there is just one long chain.",
            "16 dots and 1 long chain are odd, so the solver must open it.",
        ),
        Step(
            "boxes:3x3:101000000001010011111110",
            "You moved second again. Make three long chains, then keep control with double-deals to the end.",
            "You counted the chains to get control, and double-dealt to keep it.",
            to_the_end=True,
        ),
    )),
}  # fmt: skip
