"""Which items to fetch: the head of QRank, or those that a file lists."""

import os
import re
from urllib.parse import unquote
from urllib.request import Request

from onefact.sources.live import faults, transport
from onefact.sources.live.client import Client
from onefact.support.errors import InputError, SourceUnavailable
from onefact.support.tables import Column, Row, read_table

DEFAULT_RANKING = "https://qrank.toolforge.org/download/qrank.csv.gz"

_SERVICE = "a copy of QRank"
_MAX_TITLE_BYTES = 255
_RANKED = re.compile(r"(Q[1-9][0-9]{0,9}),[0-9]")
_COLUMN = Column("item", ("qid", "id", "entity", "wikidata", "title", "article", "name"), required=True)
_ITEM = re.compile(r"(?:<?https?://(?:\w+\.)?wikidata\.org/\S+/|wd:)?Q([1-9][0-9]{0,8})>?", re.IGNORECASE)
_ARTICLE = re.compile(r"https?://en\.(?:m\.)?wikipedia\.org/wiki/([^#?]+).*")
_NOT_IN_A_TITLE = re.compile(r"[|#<>\[\]{}\x00-\x1f]|^https?://")


def read_items(path: str | os.PathLike[str]) -> tuple[list[str], list[str]]:
    """The ids and the English Wikipedia titles, or addresses of either, in a file's lines or its column."""
    ids, titles = [], []
    for row in read_table(path, [_COLUMN], plain="item", positional=True):
        if item := _ITEM.fullmatch(text := row.text("item")):
            ids.append(f"Q{item[1]}")
        elif text:
            titles.append(_title(text, row))
    if not ids and not titles:
        raise InputError(
            f"{os.fspath(path)!r} lists no items. Give an id such as Q42, or a title, on each line."
        )
    return ids, list(dict.fromkeys(titles))


def _title(text: str, row: Row) -> str:
    """As Wikipedia writes it."""
    title = unquote(article[1]) if (article := _ARTICLE.fullmatch(text)) else text
    title = " ".join(title.replace("_", " ").split())
    if not title or _NOT_IN_A_TITLE.search(title) or len(title.encode()) > _MAX_TITLE_BYTES:
        raise InputError(
            f"{row.where}: {text[:60]!r} is neither an item's id nor a title of the English Wikipedia. "
            "Write it as in Q42 or Douglas Adams."
        )
    capital = title[0].upper()
    return capital + title[1:] if len(capital) == 1 else title


def best_known(client: Client, count: int) -> list[str]:
    """The first items of the ranking, of which no more is downloaded."""

    def download(seconds: float) -> bytes:
        response = transport.send(
            client.address, Request(client.address), client.user_agent, seconds, count + 1
        )
        if response.status != 200:
            raise faults.fault_of(client.address, *response, service=_SERVICE)
        return response.body

    header, *rows = client.send(download).decode("utf-8-sig", "replace").split("\n", count + 1)
    ids = [ranked[1] for row in rows[:count] if (ranked := _RANKED.match(row))]
    if not header.startswith("Entity,"):
        raise SourceUnavailable(
            f"{client.address} sent no table with the columns Entity,QRank. Check that it is {_SERVICE}."
        )
    if len(ids) < count:
        raise SourceUnavailable(
            f"{client.address} ranks only {len(ids):,} of the {count:,} items that were asked for. "
            "If it is cut off, try again later; if not, ask for fewer."
        )
    return ids
