"""What a fetch needs of the service that it reads."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

from onefact.model import ItemId
from onefact.sources.dump.entities import ParsedItem, ParsedProperty
from onefact.sources.live.client import Client


class Supplied(NamedTuple):
    """What a service has under an id."""

    target: str | None = None
    """The id itself, or the item that it was merged into; None if there is no such entity."""
    revision: int | None = None
    entity: ParsedItem | ParsedProperty | None = None
    """None also for one that a store leaves out."""


REFUSED = Supplied(revision=0)
"""For an id that the service would not take, which is no proof that it has no item."""


class Supplier(Protocol):
    client: Client

    def estimate(self, chosen: int) -> tuple[float, float, float]:
        """The requests, bytes and seconds for so many well-known items of the real Wikidata."""

    def items_of(self, titles: Sequence[str]) -> tuple[list[ItemId], list[str]]:
        """The items of these English Wikipedia titles, and the titles that have none."""

    def latest(self, ids: Sequence[str]) -> Iterator[dict[str, Supplied]]:
        """The targets and revisions of as many as can be checked more cheaply than fetched."""

    def records(self, ids: Sequence[str], *, whole: bool) -> Iterator[dict[str, Supplied]]:
        """A batch at a time, less any that could not be read. Unless `whole`, items may be `brief`."""


def others_needed(chosen: int) -> float:
    """How many values, classes and properties real items lead to: about 90 each, ever more of them shared."""
    return float(500 + 100 * chosen**0.87)
