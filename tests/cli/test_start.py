"""The shortcuts that start a command sooner do what Typer would."""

import inspect
import subprocess
import sys
from functools import wraps
from typing import Annotated

import pytest
import typer
from support import DATA, GRIDCLAIM, PATIENCE

from gridclaim import cli
from gridclaim.cli import solve
from gridclaim.cli.plain_arguments import parse_plain

OPTIONS = [
    "--json",
    "--fast",
    "--no-book",
    "--seconds",
    "--start",
    "--jobs",
    "--format",
    "--output",
    "--json=1",
]
VALUES = ["007", "1.50", "1.", "1e3", "1_0", " 1", "\u0661", "-1", "-", "--", "--fast", "", "c4", "\udcff"]


def parsed_by_typer(words):
    application = typer.Typer(add_completion=False)
    application.command()(wraps(solve.run)(lambda **values: values))
    return application(words, standalone_mode=False)


@pytest.mark.parametrize("option", OPTIONS)
def test_a_plain_command_line_means_what_it_would_to_typer(option):
    defaults = {name: each.default for name, each in inspect.signature(solve.run).parameters.items()}
    for value in VALUES:
        for words in ([option, value], ["a", option, value, "b"], ["a", option, "1", option, value, option]):
            if (values := parse_plain(solve.run, words)) is not None:
                assert repr(sorted((defaults | values).items())) == repr(
                    sorted(parsed_by_typer(words).items())
                )


def test_an_option_with_a_check_of_its_own_leaves_the_command_to_typer():
    def command(inputs: list[str], level: Annotated[int, typer.Option(max=8)] = 1): ...

    assert parse_plain(command, ["a", "--level", "9"]) is None


def test_a_plain_solve_does_not_load_typers_checks():
    words = ["solve", "flood:1x2:12", "--json", "--start", "center", "--seconds", "1.5", "--jobs", "2"]
    program = f"import sys; from gridclaim.cli import _run; print(_run({words}), 'pydantic' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).endswith("0 False\n")


def test_a_reader_that_leaves_early_ends_a_batch_quietly():
    command = [*GRIDCLAIM, "solve", str(DATA / "tatham-12x12.txt")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(PATIENCE)) == (b"", 1)


def test_the_list_of_commands_is_as_if_they_had_been_imported(capsys):
    def listed(first_argument):
        cli._application(first_argument)(["--help"], standalone_mode=False)
        return capsys.readouterr().out

    assert listed("--help") == listed("")
