"""The command that draws the local systems."""

from pathlib import Path
from typing import Annotated

import typer


def draw(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The PNG file to write.")],
) -> None:
    """Draw a national map of the comuni's levels and local systems."""
    from mapslake.lake import open_reader
    from mapslake.marts.picture import draw_map

    if file.suffix.lower() != ".png":
        raise typer.BadParameter("the file's name must end in .png.")
    with open_reader() as db:
        draw_map(db, file)
    print(f"Wrote {file}.")
