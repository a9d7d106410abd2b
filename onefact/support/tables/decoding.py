"""Bytes to text: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ends."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from onefact.support.errors import InputError
from onefact.support.tables import limits
from onefact.support.tables.unpacking import AnyPath, byte_blocks, name_of

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Western words never hold four such bytes in a row; Cyrillic, Greek and CJK code pages do.
_OTHER_CODE_PAGE = re.compile(rb"[\x80-\x84\x86-\x96\x98-\x9f\xa1-\xff]{4}")


def read_text(path: AnyPath) -> str:
    """The whole of a small file, such as a TOML or JSON document. `-` is standard input."""
    name = name_of(path)
    blocks, size = [], 0
    for block in text_blocks(byte_blocks(path), name):
        blocks.append(block)
        size += len(block)
        if size > limits.DOCUMENT_CHARACTERS:
            raise InputError(
                f"{name} has over {limits.DOCUMENT_CHARACTERS:,} characters. Is it the right file?"
            )
    return "".join(blocks)


def text_blocks(blocks: Iterator[bytes], name: str) -> Iterator[str]:
    head = next(blocks, b"")
    decoder = _Decoder(_encoding_of(head))
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    line = 1
    for block in chain([head], blocks, [b""]):
        try:
            text = newlines.decode(decoder.decode(block), final=not block)
        except UnicodeDecodeError as error:
            line += error.object.count(b"\n", 0, error.start)
            raise InputError(
                f"{name}, line {line}: the text is not all UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
            ) from None
        line += text.count("\n")
        if text:
            yield text


def split_lines(blocks: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Each line, numbered from 1, without its end."""
    number, unfinished, size = 1, [""], 0
    for block in blocks:
        first, *others = block.split("\n")
        unfinished.append(first)
        size += len(first)
        if size > limits.LINE_CHARACTERS:
            raise InputError(
                f"{name}, line {number}: longer than {limits.LINE_CHARACTERS:,} characters. "
                "Put each row on a line of its own."
            )
        if others:
            yield from enumerate(["".join(unfinished), *others[:-1]], number)
            number, unfinished, size = number + len(others), others[-1:], len(others[-1])
    if size:
        yield number, "".join(unfinished)


def _encoding_of(head: bytes) -> str:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0:200:2], head[1:200:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


class _Decoder:
    """Turns from UTF-8 to Windows-1252 only while all before was ASCII, which both read alike."""

    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)()
        self._undecided = encoding == "utf-8"
        self._windows = False

    def decode(self, block: bytes) -> str:
        if self._windows:
            if run := _OTHER_CODE_PAGE.search(block):
                raise UnicodeDecodeError("cp1252", block, *run.span(), "another code page")
            return block.decode("cp1252")
        try:
            text = self._decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            if not (self._undecided and error.object[: error.start].isascii()):
                raise
            self._windows = True
            return self.decode(error.object)
        self._undecided = self._undecided and text.isascii()
        return text
