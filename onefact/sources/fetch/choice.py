"""Which items to fetch: the head of QRank, or those that a file lists."""

import csv
import gzip
import io
import os
import re
import zlib
from functools import partial
from http.client import HTTPException, HTTPResponse
from itertools import islice
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import unquote
from urllib.request import Request, urlopen

from onefact.sources.live import faults
from onefact.sources.live.client import Client
from onefact.support.errors import InputError, SourceUnavailable
from onefact.support.tables import Column, Row, read_table

DEFAULT_RANKING = "https://qrank.toolforge.org/download/qrank.csv.gz"

_SERVICE = "a copy of QRank"
_MAX_RANKING_LINE, _MAX_TITLE_BYTES = 1000, 255
_COLUMN = Column("item", ("qid", "id", "entity", "wikidata", "title", "article", "name"), required=True)
_ITEM = re.compile(r"(?:<?https?://(?:\w+\.)?wikidata\.org/\S+/|wd:)?Q([1-9][0-9]{0,10})>?", re.IGNORECASE)
_ARTICLE = re.compile(r"https?://en\.(?:m\.)?wikipedia\.org/wiki/([^#?]+).*")
_NOT_IN_A_TITLE = re.compile(r"[|#<>\[\]{}\x00-\x1f]|^https?://")


class Listed(NamedTuple):
    ids: list[str]
    titles: list[str]


def read_items(path: str | os.PathLike[str]) -> Listed:
    """One id, English Wikipedia title or address of either a line; or a table with a column of them."""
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
    return Listed(ids, list(dict.fromkeys(titles)))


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
    return client.send(partial(_download, client, count))


def _download(client: Client, count: int, seconds: float) -> list[str]:
    request = Request(client.address, headers={"User-Agent": client.user_agent})
    try:
        with urlopen(request, timeout=seconds) as response:
            ids = _head(response, count)
    except HTTPError as error:
        with error:
            raise faults.fault_of(client.address, error.code, error.headers, b"", service=_SERVICE) from None
    except (OSError, EOFError, HTTPException, zlib.error) as error:
        raise faults.unreachable(client.address, error) from None
    if not ids:
        raise SourceUnavailable(
            f"{client.address} sent no table with the columns Entity,QRank. Check that it is {_SERVICE}."
        )
    return ids


def _head(response: HTTPResponse, count: int) -> list[str]:
    stream = gzip.GzipFile(fileobj=response) if response.peek(2).startswith(b"\x1f\x8b") else response
    text = io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace")
    rows = csv.reader(iter(partial(text.readline, _MAX_RANKING_LINE), ""), quoting=csv.QUOTE_NONE)
    if next(rows, [])[:1] != ["Entity"]:
        return []
    ids = [row[0] for row in islice(filter(None, rows), count) if _ITEM.fullmatch(row[0])]
    if len(ids) < count and response.length:
        raise EOFError("the ranking was cut off")
    return ids
