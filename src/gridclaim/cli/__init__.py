"""The `gridclaim` command. Each subcommand is a module with a function `run`, imported only when needed."""

import importlib
import io
import os
import sys
from typing import Annotated

import typer

import gridclaim
from gridclaim.cli.messages import BAD_INPUT, INTERRUPTED, complain
from gridclaim.core.errors import GridclaimError

COMMANDS = (
    "serve",
    "play",
    "cube",
    "solve",
    "review",
    "engine",
    "arena",
    "dataset",
    "convert",
    "backup",
)


def main() -> None:
    # No matrices are multiplied here, and starting a BLAS thread for each core slows every start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Some consoles cannot encode every name.
    sys.exit(_run(sys.argv[1:] or ["serve"]))


def _run(arguments: list[str]) -> int:
    try:
        return int(_application(arguments[0])(arguments, prog_name="gridclaim", standalone_mode=False) or 0)
    except GridclaimError as error:
        complain(error)
        return getattr(error, "exit_status", BAD_INPUT)
    except OSError as error:  # Such as a full disk under the output.
        complain(error.strerror or error)
    except typer.TyperException as error:
        complain(error.format_message())
    except (KeyboardInterrupt, typer.Abort):
        return INTERRUPTED
    return BAD_INPUT


def _application(first_argument: str) -> typer.Typer:
    application = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    application.callback()(_options)
    for name in [first_argument] if first_argument in COMMANDS else COMMANDS:
        application.command(name)(importlib.import_module(f"{__name__}.{name}").run)
    return application


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"gridclaim {gridclaim.__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Games of claiming a grid: Flood-It, Dots, Boxes and the cube. With no command, opens the app."""
