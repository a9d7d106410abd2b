"""Tells the records that a service lost from the few that Wikidata has deleted."""

from collections.abc import Collection, Iterable
from contextlib import closing, suppress
from pathlib import Path

from onefact.sources.dump.entities import ParsedItem
from onefact.sources.fetch.records import Records
from onefact.sources.fetch.supplier import REFUSED
from onefact.sources.store import open_store
from onefact.support.errors import OnefactError

_DELETED, _DELETED_SHARE = 2, 0.05
"""So many items may have gone from Wikidata since they were ranked or last fetched, and this share more."""


def hollow_records(records: Records, keys: Iterable[str]) -> set[str]:
    """Those that are absent, or are whole items with no statement."""
    kept = ((key, records.get(key)) for key in keys)
    return {key for key, one in kept if not one.target or _is_empty(one.entity)}


def lost_records(
    records: Records, needed: Collection[str], chosen: Collection[str], ranked: Collection[str], old: Path
) -> list[str]:
    """Those that could not be read; and those that are hollow, if too many of them should not be."""
    lost = {key for key in needed if not records.is_current(key)}
    hollow = hollow_records(records, needed) - lost
    gone = hollow.intersection(ranked)
    with suppress(OnefactError), closing(open_store(old)) as store:
        held = store.statements_of([key for key in hollow if key[0] == "Q"])
        gone.update(store.properties(hollow), (key for key, reply in held.items() if reply.statements))
    lost.update(key for key in gone if records.get(key) == REFUSED)
    for group in (chosen, needed, [key for key in needed if key[0] == "P"]):
        if len(among := gone.intersection(group)) > _DELETED + _DELETED_SHARE * len(group):
            lost |= among
    return [key for key in needed if key in lost]


def _is_empty(entity: object) -> bool:
    return isinstance(entity, ParsedItem) and not entity.statements and not entity.brief
