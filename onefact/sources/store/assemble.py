"""Sorts the staged rows into a store."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from hashlib import sha256

import msgspec

from onefact.sources.protocol import CROWDED_ITEMS, OBSCURE_SITELINKS
from onefact.sources.store.format import FORMAT, SCHEMA, Summary
from onefact.sources.store.indexes import index_inverse, index_names, index_typos
from onefact.sources.store.selection import choose_items
from onefact.sources.store.stage import collector_paused
from onefact.sources.store.workspace import Workspace

_CHOSEN = "chosen c CROSS JOIN main.items i ON i.rowid = c.staged"


def assemble(workspace: Workspace, min_sitelinks: int, announce: Callable[[str], None]) -> Summary:
    with closing(sqlite3.connect(workspace.assembled)) as store:
        store.executescript(f"PRAGMA synchronous = OFF; {SCHEMA}")
    database = workspace.database
    database.execute("ATTACH ? AS store", (bytes(workspace.assembled),))
    database.executescript("PRAGMA store.journal_mode = OFF; PRAGMA store.synchronous = OFF")
    with database, collector_paused():
        announce("Sorting items")
        superseded = choose_items(database, min_sitelinks)
        database.execute(
            f"INSERT INTO store.items SELECT c.item, c.sitelinks, record FROM {_CHOSEN} ORDER BY c.item"
        )
        database.execute(
            """INSERT OR REPLACE INTO store.properties
               SELECT id, record FROM main.properties ORDER BY id, revision, record"""
        )
        announce("Indexing names")
        names = index_names(database, min_sitelinks)
        index_typos(database, min_sitelinks)
        announce("Indexing statements")
        index_inverse(database, superseded, min_sitelinks)
        announce("Finishing")
        summary = _summarise(database, names, min_sitelinks)
        database.execute("INSERT INTO store.summary VALUES (?)", (msgspec.json.encode(summary).decode(),))
    database.execute("DETACH store")
    return summary


def _summarise(database: sqlite3.Connection, names: int, min_sitelinks: int) -> Summary:
    fingerprint = sha256(b"onefact store %d\n" % FORMAT)
    properties = database.execute("SELECT id, record FROM store.properties ORDER BY id").fetchall()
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
    return Summary(
        format=FORMAT,
        fingerprint=fingerprint.hexdigest(),
        items=items,
        properties=len(properties),
        statements=statements,
        names=names,
        min_sitelinks=min_sitelinks,
        skipped_lines=database.execute("SELECT sum(skipped) FROM chunks").fetchone()[0],
        crowded=known >= CROWDED_ITEMS,
    )
