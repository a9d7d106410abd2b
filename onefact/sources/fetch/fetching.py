"""Chooses items, gathers their records and builds the store."""

from collections.abc import Callable, Collection
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from onefact.model import PropertyId
from onefact.sources.fetch.api import DEFAULT_API, ApiSupplier
from onefact.sources.fetch.choice import DEFAULT_RANKING, best_known, read_items
from onefact.sources.fetch.endpoint import EndpointSupplier
from onefact.sources.fetch.gathering import Gatherer
from onefact.sources.fetch.losses import hollow_records, lost_records
from onefact.sources.fetch.records import open_records
from onefact.sources.fetch.supplier import Supplier
from onefact.sources.live.cache import cache_folder
from onefact.sources.live.client import Client
from onefact.sources.live.endpoint import Endpoint
from onefact.sources.live.faults import spoken
from onefact.sources.live.opening import client_of
from onefact.sources.protocol import WIKIDATA_PAGES, StrPath
from onefact.sources.store.build import checked_target, write_store
from onefact.sources.store.format import StoreSummary
from onefact.sources.store.progress import Progress, some_of
from onefact.support.errors import InputError, SourceUnavailable

PATIENCE = 30 * 60.0
"""The seconds of an outage that a fetch waits out."""


class FetchReport(NamedTuple):
    summary: StoreSummary
    requests: int
    """To the API or the endpoint, retries included."""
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
    endpoint: str | None = None,
    api: str | None = None,
    ranking: str | None = None,
    announce: Callable[[str], None] = lambda estimate: None,
    on_progress: Callable[[Progress], None] = lambda progress: None,
) -> FetchReport:
    """Fetch the `top` best-known items and those that the file `items` lists.

    `properties` are fetched beside those that the records use, since a reader needs the names of all
    the relations that a question may mean.
    """

    def client(address: str) -> Client:
        return client_of(Endpoint(address.strip()), contact, cache_folder(None), PATIENCE)

    if not top and items is None:
        raise InputError("Say which items to fetch: give --top N, or --items FILE.")
    if endpoint is not None and api is not None:
        raise InputError("--endpoint and --api do not go together. Leave one of them out.")
    target = checked_target(Path(output), items)
    ids, titles = ([], []) if items is None else read_items(items)
    supplier = (
        ApiSupplier(client(api or DEFAULT_API)) if endpoint is None else EndpointSupplier(client(endpoint))
    )
    announce(_estimate(supplier, (top or 0) + len(ids) + len(titles)))
    with open_records(target, supplier.client.address, datetime.now(UTC).date()) as records:
        on_progress(Progress("Choosing items"))
        ranked = best_known(client(ranking or DEFAULT_RANKING), top) if top else []
        titled, not_found = supplier.items_of(titles)
        chosen = list(dict.fromkeys(ranked + ids + titled))
        gatherer = Gatherer(supplier, records, on_progress)
        gatherer.gather(chosen, properties)
        needed, lacking = gatherer.needed, [item for item in chosen if not records.get(item).entity]
        not_found += lacking
        lost = lost_records(records, needed, chosen, ranked, target)
        if lacking == chosen and not lost:
            records.doubt(needed)
            raise InputError(f"No item was found, for {not_found[0]!r} or any other. Check ids and titles.")

        on_progress(Progress("Building the store"))
        spare = target.with_name(f"{target.name}.incomplete")
        summary = write_store(records.entities(needed), spare if lost else target, records.began, _pages(api))
        if lost:
            records.doubt(hollow_records(records, needed))
            raise SourceUnavailable(
                f"{supplier.client.address} gave no usable record for {some_of(lost)}, so {target.name!r} "
                f"was not written. A store of the rest is in {str(spare)!r}: rename it if that will do."
            )
        spare.unlink(missing_ok=True)
        records.finish()
    counts = supplier.client.requests, gatherer.downloaded, gatherer.unchanged
    return FetchReport(summary, *counts, records.resumed, not_found)


def _pages(api: str | None) -> str:
    """Another Wikibase gives its ids to other things. Each has this page, whatever its short URLs."""
    address = urlsplit((api or DEFAULT_API).strip())
    if address.hostname in ("www.wikidata.org", "wikidata.org"):
        return WIKIDATA_PAGES
    script = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"
    return urljoin(script, "index.php?title=Special:EntityPage/")


def _estimate(supplier: Supplier, chosen: int) -> str:
    requests, size, seconds = supplier.estimate(chosen)
    requests, megabytes = (float(f"{figure:.1g}") for figure in (requests, max(size / 1e6, 1)))
    quicker = " A SPARQL --endpoint is far quicker." if isinstance(supplier, ApiSupplier) else ""
    return (
        f"For well-known items of the real Wikidata, expect roughly {requests:,.0f} requests, "
        f"{megabytes:,.0f} MB and {spoken(seconds)}.{quicker}"
    )
