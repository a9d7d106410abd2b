"""`onefact store fetch`, `onefact store build` and `onefact store info`."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from onefact.sources.fetch import FetchReport
    from onefact.sources.store.build import BuildReport

app = typer.Typer(help="Fetch or build a local store of Wikidata, or describe one.", no_args_is_help=True)

Output = Annotated[Path, typer.Option("--output", "-o", help="The store to write.")]


@app.command()
def fetch(
    output: Output,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Take the N best-known items.")] = None,
    items: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Take these ids or English Wikipedia titles, one a line."),
    ] = None,
    endpoint: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Read this SPARQL endpoint instead of the slow entity API."),
    ] = None,
    contact: Annotated[
        str | None, typer.Option(help="Your e-mail address or web page. Default: $ONEFACT_CONTACT.")
    ] = None,
    api: Annotated[str | None, typer.Option(metavar="URL", help="The entity API, if not Wikidata's.")] = None,
    ranking: Annotated[str | None, typer.Option(metavar="URL", help="Another copy of QRank.")] = None,
) -> None:
    """Fetch chosen items from Wikidata into a store. The same command resumes it, or refreshes it.

    Examples:

        onefact store fetch --top 3000 -o wikidata.db --endpoint https://qlever.dev/api/wikidata

        onefact store fetch --items films.txt -o films.db --contact you@example.org
    """
    from onefact.allowlists import load_allowlist
    from onefact.cli.store_progress import shown
    from onefact.sources.fetch import fetch_store
    from onefact.sources.fetch.records import records_file
    from onefact.support.errors import SourceUnavailable

    try:
        with shown() as show:
            report = fetch_store(
                output,
                top=top,
                items=items,
                properties=load_allowlist(None).relations,
                contact=contact or os.environ.get("ONEFACT_CONTACT"),
                endpoint=endpoint,
                api=api,
                ranking=ranking,
                announce=_warn,
                on_progress=show,
            )
    except (SourceUnavailable, KeyboardInterrupt):
        if (kept := records_file(output)).exists():
            _warn(f"The records so far are in {str(kept)!r}. Run the same command to resume.")
        raise
    _tell_of(report)
    _describe(output)


@app.command()
def build(
    dumps: Annotated[
        list[str], typer.Argument(help="JSON dumps or JSON Lines, plain, gz or bz2; - for stdin.")
    ],
    output: Output,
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
    from onefact.cli.store_progress import shown
    from onefact.sources.store import build_store
    from onefact.sources.store.workspace import workspace_folder
    from onefact.support.parallel import available_cores

    try:
        with shown() as show:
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


def _tell_of(report: "FetchReport") -> None:
    from onefact.sources.store.progress import some_of

    if report.not_found:
        _warn(f"No item to keep was found for {some_of(report.not_found)}.")
    resumed = "Resumed an unfinished fetch. " if report.resumed else ""
    unchanged = f"; {report.unchanged:,} had not changed" if report.unchanged else ""
    _warn(
        f"{resumed}Sent {report.requests:,} requests, and fetched {report.downloaded:,} records{unchanged}."
    )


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
