"""Sorts the staged rows into a store."""

import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from hashlib import sha256

import msgspec

from onefact.sources.protocol import CROWDED_ITEMS, OBSCURE_SITELINKS, WIKIDATA_PAGES
from onefact.sources.store.format import FORMAT, SCHEMA, StoreSummary
from onefact.sources.store.indexes import index_inverse, index_names, index_properties, index_typos
from onefact.sources.store.selection import Choice, choose_entities
from onefact.sources.store.stage import collector_paused
from onefact.sources.store.workspace import Workspace

_CHOSEN = "chosen c CROSS JOIN main.items i ON i.rowid = c.staged"


def assemble(
    workspace: Workspace,
    min_sitelinks: int = 0,
    first_lines: Sequence[int] = (),
    announce: Callable[[str], None] = lambda step: None,
    fetched_on: str | None = None,
    pages: str = WIKIDATA_PAGES,
) -> StoreSummary:
    """`first_lines` are those of the dumps. `fetched_on`, an ISO day, makes the store selective."""
    with closing(sqlite3.connect(workspace.assembled)) as store:
        store.executescript(f"PRAGMA synchronous = OFF; {SCHEMA}")
    database = workspace.database
    database.execute("ATTACH ? AS store", (bytes(workspace.assembled),))
    database.executescript("PRAGMA store.journal_mode = OFF; PRAGMA store.synchronous = OFF")
    with database, collector_paused():
        announce("Sorting items")
        choice = choose_entities(database, min_sitelinks, first_lines)
        database.execute(
            f"INSERT INTO store.items SELECT c.item, c.sitelinks, record FROM {_CHOSEN} ORDER BY c.item"
        )
        database.execute("INSERT INTO store.properties SELECT id, record FROM chosen_properties ORDER BY id")
        announce("Indexing names")
        index_properties(
            database, "SELECT id, record FROM chosen_properties WHERE readable", "store.property_names"
        )
        names = index_names(database, min_sitelinks)
        index_typos(database, min_sitelinks)
        announce("Indexing statements")
        index_inverse(database, choice.superseded, min_sitelinks)
        announce("Finishing")
        summary = msgspec.structs.replace(
            _summarise(database, names, choice, min_sitelinks, fetched_on), pages=pages
        )
        database.execute("INSERT INTO store.summary VALUES (?)", (msgspec.json.encode(summary).decode(),))
    database.execute("DETACH store")
    return summary


def _summarise(
    database: sqlite3.Connection, names: int, choice: Choice, min_sitelinks: int, fetched_on: str | None
) -> StoreSummary:
    selective = fetched_on is not None
    skipped, last_edit = database.execute("SELECT total(skipped), max(last_edit) FROM chunks").fetchone()
    snapshot = fetched_on or last_edit or None
    # Format 3 changed no record but a brief one, so the same dump keeps its fingerprint, and its seals.
    fingerprint = sha256(f"onefact store 2 {snapshot} {selective}\n".encode())
    properties = database.execute("SELECT id, readable, record FROM chosen_properties ORDER BY id").fetchall()
    fingerprint.update(msgspec.msgpack.encode(properties))
    items = statements = known = 0
    rows = database.execute(f"SELECT c.item, c.sitelinks, digest, statements FROM {_CHOSEN} ORDER BY c.item")
    for item, sitelinks, digest, count in rows:
        fingerprint.update(b"%d %d %d %b" % (item, sitelinks, sitelinks >= min_sitelinks, digest))
        items += 1
        statements += count
        known += sitelinks > OBSCURE_SITELINKS
    if min_sitelinks:
        # These hold statements by items that were left out, which no item's digest covers.
        for edge, record in database.execute("SELECT edge, record FROM store.inverse ORDER BY edge"):
            fingerprint.update(b"%d %b" % (edge, record))
    return StoreSummary(
        format=FORMAT,
        fingerprint=fingerprint.hexdigest(),
        items=items,
        properties=len(properties),
        statements=statements,
        names=names,
        min_sitelinks=min_sitelinks,
        skipped_lines=int(skipped),
        crowded=known >= CROWDED_ITEMS,
        snapshot=snapshot,
        selective=selective,
        repeated=choice.repeated,
        taken_from_later_dump=choice.taken_from_later_dump,
    )
