"""The <row> elements of a Stack Exchange dump, streamed."""

from collections.abc import Iterator
from pathlib import Path
from xml.parsers import expat

from onefact.support.errors import InputError
from onefact.support.tables import as_text
from onefact.support.tables.decoding import byte_blocks, text_blocks


def xml_rows(path: Path) -> Iterator[dict[str, str]]:
    rows: list[dict[str, str]] = []

    def keep_row(tag: str, attributes: dict[str, str]) -> None:
        if tag == "row":
            rows.append({name: as_text(value) for name, value in attributes.items()})

    def refuse_entity(*_: object) -> None:
        raise InputError(f"{path} declares XML entities, which no Stack Exchange dump does. Remove them.")

    parser = expat.ParserCreate()
    parser.StartElementHandler = keep_row
    parser.EntityDeclHandler = refuse_entity
    try:
        for text in text_blocks(byte_blocks(path), str(path)):
            parser.Parse(text)
            yield from rows
            rows.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise InputError(f"{path} is not whole, valid XML ({error}). Unpack the dump again.") from None
    yield from rows
