"""`onefact store` and `onefact cache`: the facts that are kept on this machine."""

import json
import os
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from onefact.allowlists import load_allowlist
from onefact.cli.options import Encoding, Json, Scheduler, flag
from onefact.cli.store_progress import shown
from onefact.cli.streams import warn
from onefact.sources.fetch import FetchReport, fetch_store
from onefact.sources.fetch.records import records_file
from onefact.sources.live.cache import EXPIRY_DAYS, cache_folder, cache_size, clear_cache
from onefact.sources.store import build_store, check_store, open_store
from onefact.sources.store.build import BuildReport
from onefact.sources.store.progress import some_of
from onefact.sources.store.workspace import workspace_folder
from onefact.support.errors import SourceUnavailable
from onefact.support.parallel import available_cores
from onefact.support.tables import assumed_encoding
from onefact.support.tables.decoding import DETECT

stores = typer.Typer(help="Fetch or build a local store of Wikidata, or describe one.", no_args_is_help=True)
cache = typer.Typer(help="Inspect or empty the cache of --live.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(stores, name="store")
app.add_typer(cache, name="cache")

Output = Annotated[Path, typer.Option("--output", "-o", help="The store to write.")]
CacheDir = Annotated[Path | None, flag("--cache-dir", "The cache's folder, if not the user's own.", "DIR")]


@stores.command()
def fetch(
    output: Output,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="Take the N best-known items.")] = None,
    items: Annotated[
        Path | None, flag("--items", "Take these ids or English Wikipedia titles, one a line.", "FILE")
    ] = None,
    endpoint: Annotated[
        str | None, flag("--endpoint", "Read this SPARQL endpoint instead of the slow entity API.", "URL")
    ] = None,
    contact: Annotated[
        str | None, typer.Option(help="Your e-mail address or web page. Default: $ONEFACT_CONTACT.")
    ] = None,
    api: Annotated[str | None, flag("--api", "The entity API, if not Wikidata's.", "URL")] = None,
    ranking: Annotated[str | None, flag("--ranking", "Another copy of QRank.", "URL")] = None,
    encoding: Encoding = DETECT,
) -> None:
    """Fetch chosen items from Wikidata into a store. The same command resumes it, or refreshes it.

    Examples:

        onefact store fetch --top 3000 -o wikidata.db --endpoint https://qlever.dev/api/wikidata

        onefact store fetch --items films.txt -o films.db --contact you@example.org
    """
    try:
        with assumed_encoding(encoding), shown() as show:
            report = fetch_store(
                output,
                top=top,
                items=items,
                properties=load_allowlist(None).relations,
                contact=contact or os.environ.get("ONEFACT_CONTACT"),
                endpoint=endpoint,
                api=api,
                ranking=ranking,
                announce=warn,
                on_progress=show,
            )
    except (SourceUnavailable, KeyboardInterrupt):
        if (kept := records_file(output)).exists():
            warn(f"The records so far are in {str(kept)!r}. Run the same command to resume.")
        raise
    _tell_of(report)
    _describe(output)


@stores.command()
def build(
    dumps: Annotated[list[str], typer.Argument(help="JSON or JSON Lines, packed or not; - for stdin.")],
    output: Output,
    prominence: Annotated[
        Path | None, typer.Option(help="A CSV of item and sitelinks, which overrides the dump's counts.")
    ] = None,
    min_sitelinks: Annotated[
        int, typer.Option(min=0, help="Keep items with fewer sitelinks only as others' values.")
    ] = 0,
    skip_malformed: Annotated[bool, flag("--skip-malformed", "Do not stop at a malformed line.")] = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes to use; by default, one a core.")] = None,
    scheduler: Scheduler = None,
    encoding: Encoding = DETECT,
) -> None:
    """Build a store from Wikidata JSON dumps. If it is stopped, the same command resumes it.

    Of two copies of an entity, the higher revision wins, or else the one in the later dump.

    Examples:

        onefact store build latest-all.json.gz -o wikidata.db

        lbzip2 -dc latest-all.json.bz2 | onefact store build - -o wikidata.db --min-sitelinks 1
    """
    try:
        with assumed_encoding(encoding), shown() as show:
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
            warn(f"Finished chunks are in {str(folder)!r}. Build again to resume, or delete that folder.")
        raise
    _warn_about(report)
    _describe(output)


@stores.command()
def info(
    store: Annotated[Path, typer.Argument(help="The store to describe.")],
    check: Annotated[bool, flag("--check", "Read it all, and fail if a byte has changed.")] = False,
    as_json: Json = False,
) -> None:
    """Show a store's format, fingerprint, date and counts.

    Example:

        onefact store info wikidata.db --check
    """
    if check:
        check_store(store)
    _describe(store, as_json=as_json)


def _describe(store: Path, *, as_json: bool = False) -> None:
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


def _tell_of(report: FetchReport) -> None:
    if report.not_found:
        warn(f"No item to keep was found for {some_of(report.not_found)}.")
    resumed = "Resumed an unfinished fetch. " if report.resumed else ""
    unchanged = f"; {report.unchanged:,} had not changed" if report.unchanged else ""
    warn(f"{resumed}Sent {report.requests:,} requests, and fetched {report.downloaded:,} records{unchanged}.")


def _warn_about(report: BuildReport) -> None:
    if report.resumed_entities:
        warn(f"Resumed after {report.resumed_entities:,} entities.")
    for dump, line, fault in report.problems:
        warn(f"Skipped line {line:,} of {dump}: {fault}.")
    if unlisted := report.summary.skipped_lines - len(report.problems):
        warn(f"Skipped {unlisted:,} more malformed lines.")
    if not report.summary.properties:
        warn("The dump has no properties. The reader needs their labels to find a question's relation.")


@cache.command("info", epilog="Example: onefact cache info")
def cache_info(cache_dir: CacheDir = None) -> None:
    """Show where the cache is and how much it holds."""
    folder = cache_folder(cache_dir)
    replies, size = cache_size(folder)
    print(f"Folder:  {folder}")
    print(f"Replies: {replies:,}")
    print(f"Size:    {size / 1e6:.1f} MB")
    print(f"Expiry:  {EXPIRY_DAYS} days")


@cache.command(epilog="Example: onefact cache clear --cache-dir ./cache")
def clear(cache_dir: CacheDir = None) -> None:
    """Remove every cached reply. Recordings and other files are left alone."""
    folder = cache_folder(cache_dir)
    removed = clear_cache(folder)
    what = "a damaged cache" if removed is None else f"{removed:,} {'reply' if removed == 1 else 'replies'}"
    print(f"Removed {what} from {folder}.")
