"""The flags of the commands that work through a file."""

from pathlib import Path
from typing import Annotated

import typer

Output = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="Write here, not to stdout. The run can then resume."
    ),
]
Jobs = Annotated[int, typer.Option(min=1, metavar="N", help="How many processes to use.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="For a file that is not Unicode, such as cp1250. Default: detected."),
]
