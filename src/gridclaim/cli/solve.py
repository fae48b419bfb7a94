"""`gridclaim solve`."""

import json
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from gridclaim.cli.engine_start import warm_up
from gridclaim.cli.inputs import read_inputs
from gridclaim.cli.jobs import job_count, run_batch
from gridclaim.cli.messages import BAD_INPUT, INTERRUPTED, complain
from gridclaim.cli.progress import BatchProgress
from gridclaim.core.errors import FormatError, SetupError, quoted
from gridclaim.core.flood import MAX_SIDE, Flood, Solution, start_cell
from gridclaim.engines.solving import DEFAULT_MEMORY_MB, check_limits, solve
from gridclaim.engines.stop import Stop
from gridclaim.formats.reader import FORMATS, Entry

Answer = tuple[Entry, Solution] | FormatError


def run(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="A position, a file of them, or - for standard input."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Find a short solution without proving it.")] = False,
    seconds: Annotated[
        float | None, typer.Option(metavar="S", help="Give each position's best answer after this long.")
    ] = None,
    start: Annotated[
        str | None,
        typer.Option(
            metavar="WHERE", help="Flood from center, a corner such as bottom-right, or a cell such as c4."
        ),
    ] = None,
    jobs: Annotated[
        int, typer.Option(metavar="N", help="Positions to solve at once; 0 means one for each core.")
    ] = 1,
    memory: Annotated[
        int, typer.Option(metavar="MB", help="Give up a proof that needs more than this, for each job.")
    ] = DEFAULT_MEMORY_MB,
    form: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="F", help=f"One of {', '.join(FORMATS)}; found from the content by default."
        ),
    ] = None,
) -> int:
    """Find shortest Flood-It solutions, and prove them."""
    check_limits(seconds, memory)
    jobs = job_count(jobs)
    if form is not None and form not in FORMATS:
        raise SetupError(f"--format must be one of {', '.join(FORMATS)}, not {quoted(form)}")
    if start is not None:
        start_cell(start, MAX_SIDE, MAX_SIDE)
    stop, status = Stop(), 0
    work = partial(_answer, fast=fast, seconds=seconds, memory_mb=memory, stop=stop)
    entries = (_prepared(entry, start) for entry in read_inputs(inputs, form))
    with BatchProgress() as progress:
        for answer in run_batch(work, entries, jobs, stop):
            if isinstance(answer, FormatError):
                complain(answer)
                status = BAD_INPUT
                continue
            entry, solution = answer
            print(_as_json(solution) if as_json else _as_words(solution), flush=True)
            progress.advance(entry.source, entry.line)
    return INTERRUPTED if stop.is_set() else status


def _prepared(entry: Entry | FormatError, start: str | None) -> Entry | FormatError:
    if isinstance(entry, FormatError):
        return entry
    board = entry.position
    warm_up(board.game)
    if start is None or not isinstance(board, Flood):
        return entry
    try:
        return replace(entry, position=replace(board, start=start_cell(start, board.rows, board.cols)))
    except SetupError as error:
        return FormatError(str(error), entry.source, entry.line)


def _answer(
    entry: Entry | FormatError, *, fast: bool, seconds: float | None, memory_mb: int, stop: Stop
) -> Answer:
    if isinstance(entry, FormatError):
        return entry
    if not isinstance(entry.position, Flood):
        return FormatError("only Flood-It boards can be solved", entry.source, entry.line)
    return entry, solve(entry.position, fast=fast, seconds=seconds, memory_mb=memory_mb, stop=stop)


def _as_json(solution: Solution) -> str:
    fields = {"length": solution.length, "optimal": solution.optimal, "lower_bound": solution.lower_bound}
    return json.dumps({"game": Flood.game, "moves": solution.moves, **fields})


def _as_words(solution: Solution) -> str:
    if not solution.moves:
        return "0 moves: already one colour"
    proof = "proved shortest" if solution.optimal else f"best known; at least {solution.lower_bound} needed"
    return f"{solution.length} move{'s' * (solution.length > 1)} ({proof}): {' '.join(solution.moves)}"
