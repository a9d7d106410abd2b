"""A kind of query: how its keys are batched and sent, and how its replies are read and kept."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, TypeVar

from more_itertools import constrained_batches

from onefact.sources.live.client import TIMEOUTS_FORGIVEN, Client
from onefact.sources.live.faults import TooCostly
from onefact.sources.live.sparql import Select, Solution
from onefact.support.errors import SourceUnavailable

Key = TypeVar("Key")
Reply = TypeVar("Reply")

_NARROW_REQUESTS = 10
"""After a wider query has failed: enough for all the steps that it would have saved."""


@dataclass(frozen=True, kw_only=True)
class Inquiry(Generic[Key, Reply]):
    query: Callable[[Sequence[Key]], Select]
    read: Callable[[Sequence[Key], Sequence[Solution], bool], Mapping[Key, Reply]]
    """A reply for every key, and for any other that the rows settle, given whether they are complete."""
    capacity: int
    """The total weight of the keys of one query."""
    weight: Callable[[Key], int] = lambda key: 1
    size: Callable[[Sequence[Solution]], int] = len
    """How much of the query's limit the rows have used."""
    wider: Callable[[Sequence[Key]], Select] | None = None
    """A query to try first, which also settles the keys that will be asked for next."""

    def replies(
        self, client: Client, keys: Iterable[Key], patience: int = TIMEOUTS_FORGIVEN
    ) -> Iterator[Mapping[Key, Reply]]:
        """Those of each request in turn. A batch that is too costly is halved, up to `patience` times."""
        for batch in constrained_batches(keys, self.capacity, get_len=self.weight, strict=False):
            if widened := self._widened(client, batch):
                yield widened
            else:
                yield from self._in_halves(client, batch, patience)

    def _widened(self, client: Client, keys: Sequence[Key]) -> Mapping[Key, Reply] | None:
        if self.wider and client.requests >= client.narrow_until:
            with suppress(TooCostly):
                replies, complete = self._request(client, self.wider(keys), keys)
                if complete:
                    return replies
            client.narrow_until = max(client.narrow_until, client.requests + _NARROW_REQUESTS)
        return None

    def _in_halves(self, client: Client, keys: Sequence[Key], patience: int) -> Iterator[Mapping[Key, Reply]]:
        """A batch that reaches its limit is halved too, so that one crowded key does not spoil the others."""
        try:
            replies, complete = self._request(client, self.query(keys), keys)
        except TooCostly:
            if not patience:
                raise
            patience = min(patience - 1, len(keys).bit_length())
        else:
            if complete or len(keys) == 1:
                yield replies
                return
        for half in filter(None, (keys[: len(keys) // 2], keys[len(keys) // 2 :])):
            yield from self._in_halves(client, half, patience)

    def _request(
        self, client: Client, query: Select, keys: Sequence[Key]
    ) -> tuple[Mapping[Key, Reply], bool]:
        rows, capped = client.select(query.text)
        try:
            complete = not capped and self.size(rows) < query.limit
            return self.read(keys, rows, complete), complete
        except (LookupError, ValueError, ArithmeticError) as error:
            raise SourceUnavailable(
                f"{client.address} sent rows that do not fit the query. Check that it serves Wikidata's RDF."
            ) from error


@dataclass(frozen=True, kw_only=True)
class KeptInquiry(Inquiry[Key, Reply]):
    """One whose replies are cached and recorded."""

    kind: str
    """Its name in a recording."""
    decode: Callable[[str], Reply]
    """A reply from its JSON; raises `ValueError` for anything else."""
    label: Callable[[Key], str] = str
    """A key's name in a recording."""
    known: Callable[[], Mapping[Key, Reply]] = dict
    """The replies that come with onefact."""
