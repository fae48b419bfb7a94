"""`gridclaim backup`."""

from pathlib import Path
from typing import Annotated

import typer


def run(file: Annotated[Path, typer.Argument(metavar="FILE", help="Where the copy goes.")]) -> None:
    """Copy the store of all players' games, also while a server runs."""
    from gridclaim.play.storage.database import FILE_NAME, back_up, data_folder

    back_up(data_folder() / FILE_NAME, file)
