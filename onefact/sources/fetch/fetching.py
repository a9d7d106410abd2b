"""Chooses items, gathers their records and builds the store."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from isal import igzip

from onefact.model import PropertyId
from onefact.sources.fetch.api import DEFAULT_API, EntityApi
from onefact.sources.fetch.choice import DEFAULT_RANKING, Listed, best_known, read_items
from onefact.sources.fetch.gathering import FetchProgress, Gatherer
from onefact.sources.fetch.records import open_records
from onefact.sources.live.cache import cache_folder
from onefact.sources.live.endpoint import Endpoint
from onefact.sources.live.opening import client_of
from onefact.sources.store.build import StrPath, build_store, checked_target
from onefact.sources.store.format import Summary
from onefact.support.errors import InputError


class FetchReport(NamedTuple):
    summary: Summary
    requests: int
    """To the API, retries included."""
    downloaded: int
    unchanged: int
    """Records of an earlier fetch that had no newer revision."""
    resumed: bool
    not_found: list[str]
    """Chosen ids and titles that have no item, or one that a store leaves out."""


def fetch_store(
    output: StrPath,
    *,
    top: int | None = None,
    items: StrPath | None = None,
    properties: Collection[PropertyId] = (),
    contact: str | None = None,
    api: str | None = None,
    ranking: str | None = None,
    jobs: int = 1,
    on_progress: Callable[[FetchProgress], None] = lambda progress: None,
) -> FetchReport:
    """Fetch the `top` best-known items and those that the file `items` lists.

    `properties` are fetched beside those that the records use, since a reader needs the names of all
    the relations that a question may mean.
    """
    if not top and items is None:
        raise InputError("Say which items to fetch: give --top N, or --items FILE.")
    target = checked_target(Path(output), items)
    listed = Listed([], []) if items is None else read_items(items)
    entities = EntityApi(client_of(Endpoint(api or DEFAULT_API), contact, cache_folder(None)))
    with open_records(target, datetime.now(UTC).date()) as records:
        on_progress(FetchProgress())
        chosen = listed.ids
        if top:
            chosen += best_known(
                client_of(Endpoint(ranking or DEFAULT_RANKING), contact, cache_folder(None)), top
            )
        titled, not_found = entities.items_of(listed.titles)
        chosen = list(dict.fromkeys(chosen + titled))

        gatherer = Gatherer(entities, records, on_progress)
        gatherer.gather(chosen, properties)
        not_found += (item for item in chosen if not gatherer.holds(item))
        if not any(map(gatherer.holds, chosen)):
            raise InputError(
                f"No item was found, for {not_found[0]!r} or any other. Check the ids and titles."
            )

        on_progress(FetchProgress("Building the store"))
        with _dump_of(records.lines(gatherer.needed), target) as dump:
            built = build_store(dump, target, jobs=jobs, fetched_on=records.began)
        records.finish()
    progress, requests = gatherer.progress, entities.client.requests
    return FetchReport(
        built.summary, requests, progress.downloaded, progress.unchanged, records.resumed, not_found
    )


@contextmanager
def _dump_of(lines: Iterator[bytes], store: Path) -> Iterator[Path]:
    """Its name is fixed, so that the next fetch removes one that a kill left."""
    path = Path(f"{store}.records.jsonl.gz")
    try:
        with igzip.IGzipFile(path, "wb", compresslevel=1) as file:  # type: ignore[no-untyped-call]
            file.writelines(lines)
        yield path
    finally:
        path.unlink(missing_ok=True)
