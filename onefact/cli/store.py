"""`onefact store build` and `onefact store info`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from onefact.sources.store.build import BuildProgress, BuildReport

app = typer.Typer(help="Build a local store from a Wikidata dump, or describe one.", no_args_is_help=True)

_SECONDS_BETWEEN_LOG_LINES = 30


@app.command()
def build(
    dumps: Annotated[
        list[str], typer.Argument(help="JSON dumps or JSON Lines, plain, gz or bz2; - for stdin.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The store to write.")],
    prominence: Annotated[
        Path | None, typer.Option(help="A CSV of item and sitelinks, which overrides the dump's counts.")
    ] = None,
    min_sitelinks: Annotated[
        int, typer.Option(min=0, help="Keep items with fewer sitelinks only as others' values.")
    ] = 0,
    skip_malformed: Annotated[
        bool, typer.Option("--skip-malformed", help="Skip a malformed line instead of stopping at it.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use; by default, one a core.")] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the chunks on this Dask cluster.")
    ] = None,
) -> None:
    """Build a store from Wikidata JSON dumps. If it is stopped, the same command resumes it.

    Of two copies of an entity, the higher revision wins, or else the one in the later dump.

    Examples:

        onefact store build latest-all.json.gz -o wikidata.db

        lbzip2 -dc latest-all.json.bz2 | onefact store build - -o wikidata.db --min-sitelinks 1
    """
    from onefact.sources.store import build_store
    from onefact.sources.store.workspace import workspace_folder
    from onefact.support.parallel import available_cores

    try:
        with _progress_shown() as show:
            report = build_store(
                dumps,
                output,
                prominence=prominence,
                min_sitelinks=min_sitelinks,
                skip_malformed=skip_malformed,
                jobs=jobs or available_cores(),
                scheduler=scheduler,
                on_progress=show,
            )
    except BaseException:
        if (folder := workspace_folder(output)).is_dir():
            _warn(f"Finished chunks are in {str(folder)!r}. Build again to resume, or delete that folder.")
        raise
    _warn_about(report)
    _describe(output)


@app.command()
def info(
    store: Annotated[Path, typer.Argument(help="The store to describe.")],
    check: Annotated[
        bool, typer.Option("--check", help="Read it all, and fail if a byte has changed.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show a store's format, fingerprint, date and counts.

    Example:

        onefact store info wikidata.db --check
    """
    from onefact.sources.store import check_store

    if check:
        check_store(store)
    _describe(store, as_json=as_json)


def _describe(store: Path, *, as_json: bool = False) -> None:
    import json

    from msgspec.structs import asdict

    from onefact.sources.store import open_store

    source = open_store(store)
    source.close()
    fields = {"store": str(store), **asdict(source.summary), "bytes": store.stat().st_size}
    del fields["crowded"]
    if as_json:
        print(json.dumps(fields))
        return
    for name, value in fields.items():
        print(f"{name.replace('_', ' '):<22} {_shown(value)}")


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "unknown" if value is None else format(value, "," if isinstance(value, int) else "")


def _warn_about(report: "BuildReport") -> None:
    if report.resumed_entities:
        _warn(f"Resumed after {report.resumed_entities:,} entities.")
    for dump, line, fault in report.problems:
        _warn(f"Skipped line {line:,} of {dump}: {fault}.")
    if unlisted := report.summary.skipped_lines - len(report.problems):
        _warn(f"Skipped {unlisted:,} more malformed lines.")
    if not report.summary.properties:
        _warn("The dump has no properties. The reader needs their labels to find a question's relation.")


def _warn(message: str) -> None:
    print(message, file=sys.stderr)


@contextmanager
def _progress_shown() -> Iterator[Callable[["BuildProgress"], None]]:
    """A bar on a terminal; elsewhere a line for each step, and one now and then while reading."""
    from time import monotonic

    if not sys.stderr.isatty():
        step, logged_at = "", 0.0

        def log(progress: "BuildProgress") -> None:
            nonlocal step, logged_at
            if progress.step != step or monotonic() - logged_at > _SECONDS_BETWEEN_LOG_LINES:
                step, logged_at = progress.step, monotonic()
                share = f", {progress.position / progress.size:.0%} of the dump" if progress.size else ""
                _warn(f"{step}: {progress.entities:,} entities{share}" if step == "Reading" else step)

        yield log
        return

    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = (*Progress.get_default_columns(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("Starting", total=None)

        def draw(progress: "BuildProgress") -> None:
            nonlocal task
            if progress.step == "Reading":
                text = f"Reading: {progress.entities:,} entities"
                bar.update(task, description=text, completed=progress.position, total=progress.size)
            else:
                bar.remove_task(task)
                task = bar.add_task(progress.step, total=None)

        yield draw
