"""`gridclaim review`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from gridclaim.cli.engine_start import warm_up
from gridclaim.cli.inputs import FormatOption, open_argument
from gridclaim.cli.messages import BAD_INPUT, complain
from gridclaim.core.claim import Claim
from gridclaim.core.errors import SetupError
from gridclaim.engines.solving import check_seconds
from gridclaim.engines.stop import Stop
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.words import TITLES


def run(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A game in any form, or - for standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a game.")] = False,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Time for each position; more proves more.")
    ] = None,
    form: FormatOption = None,
) -> int:
    """Grade each move of a game."""
    from gridclaim.console.reports import grade_line
    from gridclaim.play.coaching.review import assess, build_review, seconds_per_position

    check_seconds(seconds)
    opened = open_argument(file, form)
    matches = [(number, match) for number, match in enumerate(opened, 1) if match.moves]
    if not matches:
        raise SetupError(f"{file} holds no moves to review; gridclaim solve takes a position")
    status = 0
    for number, match in matches:
        place = f"{file}, game {number}" if len(opened) > 1 else file
        try:
            usual_seconds = seconds_per_position(match)
        except SetupError as error:
            complain(f"{place}: {error}")
            status = BAD_INPUT
            continue
        warm_up(match.state.game)
        allowed = usual_seconds if seconds is None else seconds
        review = build_review(
            match, [assess(state, allowed, stop=Stop()) for state in reversed(match.states)][::-1]
        )
        if as_json:
            fields = asdict(review)
            if isinstance(match.state, Claim):
                fields["grades"] = [_with_sites(match.state, grade) for grade in fields["grades"]]
            print(json.dumps({"game": match.state.game, "number": number, **fields}), flush=True)
            continue
        if len(opened) > 1:
            print(f"Game {number}: {TITLES[match.state.game]}, {match.state.rows}x{match.state.cols}")
        print(*(grade_line(match, grade) for grade in review.grades), review.verdict, sep="\n", flush=True)
    return status


def _with_sites(board: Claim, grade: JsonObject) -> JsonObject:
    """Programs use site numbers, as `solve`, `engine` and `arena` do."""
    better = None if grade["better"] is None else board.grid.site(grade["better"])
    return {**grade, "site": board.grid.site(grade["move"]), "better_site": better}
