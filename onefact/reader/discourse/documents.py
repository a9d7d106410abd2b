"""Reads Markdown into passages: sentences, headings, labelled lines and table cells. Code is skipped."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from onefact.reader.discourse.sentences import Excerpt, joined, sentences_in
from onefact.reader.discourse.words import WORDS
from onefact.text import name_key

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_LINE_END = re.compile(r"\r\n?|\n")
_DESTINATION = re.compile(r"[*_~`]{0,9}\](?:\((?:[^()]|\([^()]{0,200}\)){0,2000}+\)|\[[^\]]{0,200}\])")
_TITLE = re.compile(r"[A-Z][^.\"“”]{0,80}")
_YEAR = re.compile(r"\d{4}s?")
_BELOW_HEADINGS = 7


class Passage(NamedTuple):
    excerpt: Excerpt
    span: tuple[int, int]
    """Where it stands in the document. A cell's text also holds the names of its row and column."""
    depth: int
    """A heading's level; for other text, more than any heading's, and more again inside a list."""
    is_heading: bool = False
    is_asserted: bool = True
    """False for a quotation, and for text that is indented as code is."""
    is_cell: bool = False
    is_dated: bool = False
    """It speaks of another time, even in the present tense."""


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"]).disable("text_join")


def passages_of(document: str) -> Iterator[Passage]:
    """What stands under "Common myths" is not asserted, and what follows "Capitals in 1950:" is dated."""
    owned = _marked_under(_passages(document), _disowns, is_asserted=False)
    return _marked_under(owned, _dates, is_dated=True)


def _marked_under(
    passages: Iterator[Passage], is_marking: Callable[[str], bool], **marks: Any
) -> Iterator[Passage]:
    """Marks each passage whose own label, or a heading or lead-in above it, is one that marks."""
    under: Passage | None = None
    last: Passage | None = None
    for passage in passages:
        is_in_table = passage.is_cell and last is not None and last.is_cell
        is_led_to = (under is last or is_in_table) and not passage.is_heading
        under = under if under and (passage.depth > under.depth or is_led_to) else None
        label, colon, rest = passage.excerpt.text.rpartition(":")
        is_marked = is_marking(label if colon else rest * passage.is_heading)
        yield passage._replace(**marks) if under or is_marked else passage
        if is_marked and not under and (passage.is_heading or not rest.strip()):
            under = passage
        last = passage


def _dates(text: str) -> bool:
    return any(word in WORDS["dating"] or _YEAR.fullmatch(word) for word in name_key(text).split())


def _disowns(text: str) -> bool:
    return not WORDS["disowning"].isdisjoint(name_key(text).split())


def _passages(document: str) -> Iterator[Passage]:
    starts = [0, *(match.end() for match in _LINE_END.finditer(document)), len(document)]
    tokens = _parser().parse(document.replace("\ufeff", " ", 1))
    rows: list[list[Excerpt]] = []
    lists = quotes = cursor = 0
    for before, token in zip([*tokens[-1:], *tokens], tokens, strict=False):
        lists += token.nesting * (token.tag == "li")
        quotes += token.nesting * (token.tag == "blockquote")
        first, last = (starts[line] for line in token.map or (0, 0))
        if token.type == "code_block":
            lines = Excerpt(document[first:last], range(first, last))
            yield from (Passage(one, one.span, _BELOW_HEADINGS, False, False) for one in sentences_in(lines))
        elif token.type == "tr_open":
            rows.append([])
        elif token.type == "table_close":
            yield from _cells(rows, is_asserted=not quotes)
            rows = []
        elif token.type == "inline":
            excerpt = _plain(token.children or (), document, max(cursor, first), last)
            cursor = excerpt.span[1] if excerpt.text else cursor
            if rows:
                rows[-1].append(excerpt)
                continue
            is_heading = before.type == "heading_open"
            depth = int(before.tag[1]) if is_heading else _BELOW_HEADINGS + lists
            yield from (
                Passage(one, one.span, depth, is_heading, not quotes) for one in sentences_in(excerpt)
            )


def _plain(tokens: Sequence["Token"], document: str, cursor: int, end: int) -> Excerpt:
    """The parser keeps no offsets within a block, so each piece is found after the one before it."""
    parts, struck, titled = [], 0, False
    for index, token in enumerate(tokens):
        struck += token.nesting * (token.tag == "s")
        if token.type in ("link_close", "image") and (link := _DESTINATION.search(document, cursor, end)):
            cursor = link.end() if token.type == "image" or link.start() == cursor else cursor
        elif token.tag == "em" and (titled if token.nesting < 0 else _is_title(tokens, index)):
            # A title in italics is read as one in quotation marks.
            parts.append(Excerpt('"', [cursor]))
            titled = not titled
        elif token.type.endswith("break"):
            parts.append(Excerpt("\n" if _ends_line(tokens, index) else " ", [cursor]))
        elif token.content:
            typed = token.markup if token.type == "text_special" else token.content
            if (found := document.find(typed, cursor, end)) < 0:
                # What cannot be placed is not read, and must not join the words around it.
                parts.append(Excerpt("\n", [cursor]))
                continue
            cursor = found + len(typed)
            text = token.content[: len(typed)] if token.type != "code_inline" else "_" * len(typed)
            parts += [] if struck else [Excerpt(text, range(cursor - len(text), cursor))]
    return joined(parts)


def _is_title(tokens: Sequence["Token"], opening: int) -> bool:
    inside = tokens[opening + 1 : opening + 3]
    return len(inside) == 2 and inside[1].type == "em_close" and bool(_TITLE.fullmatch(inside[0].content))


def _ends_line(tokens: Sequence["Token"], index: int) -> bool:
    """A paragraph may be wrapped anywhere, but a line that opens with a label is one of its own."""
    following = [token for token in tokens[index + 1 : index + 3] if token.content or token.nesting]
    is_labelled = bool(following) and (
        following[0].type == "strong_open" or bool(re.match(r"[•A-Z][\w ]{0,30}:|•", following[0].content))
    )
    return is_labelled or tokens[index].type == "hardbreak"


def _cells(rows: list[list[Excerpt]], *, is_asserted: bool) -> Iterator[Passage]:
    """Each cell as "Peru | Capital: Lima". Either its row or its column may name the subject."""
    header, *body = rows
    is_asserted &= not _disowns(header[0].text)
    for row in [header, *body] if len(header) == 2 and not _names_nothing(header[1]) else body:
        for column, cell in zip(header[1:], row[1:], strict=True):
            if not (cell.text and row[0].text):
                continue
            bar, colon = (Excerpt(mark, [cell.span[0]] * len(mark)) for mark in (" | ", ": "))
            lines = [[row[0], colon, cell]]
            if row is not header and not _names_nothing(column):
                lines = [[column, bar, *lines[0]], [row[0], bar, column, colon, cell]]
            for line in lines:
                yield Passage(joined(line), cell.span, _BELOW_HEADINGS, False, is_asserted, is_cell=True)


def _names_nothing(heading: Excerpt) -> bool:
    return WORDS["headings"].issuperset(name_key(heading.text).split())
