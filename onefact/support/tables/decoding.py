"""A file or standard input, gzipped or not, as bytes and as text."""

import codecs
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import charset_normalizer

from onefact.support.errors import InputError
from onefact.support.tables import limits

AnyPath: TypeAlias = str | os.PathLike[str]

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]  # likeliest first
# In each of those encodings, a character ends after four aligned ASCII bytes.
_WHOLE_CHARACTERS = re.compile(rb"(?s)(?:....)*[\0-\x7f]{4}")
_NOT_TEXT = re.compile(rb"PK\x03\x04|\xd0\xcf\x11|PAR1\x15|SQLite format|%PDF-|BZh\d1AY|\xfd7zXZ|\(\xb5/\xfd")


def name_of(path: AnyPath) -> str:
    return "standard input" if os.fspath(path) == "-" else os.fspath(path)


def byte_blocks(path: AnyPath) -> Iterator[bytes]:
    """The file's bytes, unpacked if gzipped. The first block is the head that tells its encoding."""
    name = name_of(path)
    try:
        with ExitStack() as stack:
            stream: Any = sys.stdin.buffer if str(path) == "-" else stack.enter_context(Path(path).open("rb"))
            head = stream.read(limits.HEAD_BYTES)
            if head.startswith(b"\x1f\x8b"):
                # A copy can be read twice, so that even a piped bomb is refused before its first row.
                packed = stack.enter_context(tempfile.SpooledTemporaryFile(limits.UNPACKED_BYTES_ALLOWED))
                packed.write(head)
                shutil.copyfileobj(stream, packed)
                packed.seek(0)
                stream = stack.enter_context(gzip.GzipFile(fileobj=packed, mode="rb"))
                while stream.read(limits.BLOCK_BYTES):
                    refuse_bomb(name, packed.tell(), stream.tell())
                stream.seek(0)
                head = stream.read(limits.HEAD_BYTES)
            yield from chain([head], iter(partial(stream.read, limits.BLOCK_BYTES), b""))
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise InputError(f"{name} is cut off or damaged ({error}). Copy or download it again.") from None
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}. Check the path.") from None


def refuse_bomb(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.UNPACKED_BYTES_ALLOWED, limits.PACKING_RATIO * packed):
        raise InputError(f"{name} unpacks to over {limits.PACKING_RATIO} times its size. Unpack it first.")


def text_blocks(blocks: Iterator[bytes], name: str) -> Iterator[str]:
    """The blocks as text, with every line end as a line feed."""
    head, line = next(blocks, b""), 1
    if _NOT_TEXT.match(head):
        raise InputError(f"{name} is not text. Unpack it, or save it as CSV UTF-8 or as .xlsx.")
    whole = _WHOLE_CHARACTERS.match(head) if len(head) == limits.HEAD_BYTES else None
    matches = charset_normalizer.from_bytes(whole[0] if whole else head, cp_isolation=_ENCODINGS)
    fitting = [encoding for match in matches for encoding in match.could_be_from_charset]
    encoding = min(fitting, key=_ENCODINGS.index, default="utf_8")
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    try:
        for block in chain([head], blocks, [b""]):
            yield (text := decoder.decode(block, final=not block).replace("\ufeff", ""))
            line += text.count("\n")
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(f"{name}, line {line}: the text is not all UTF-8. Save it as UTF-8.") from None


def read_text(path: AnyPath) -> str:
    """The whole of a small file, such as a TOML document. `-` is standard input."""
    name, text = name_of(path), io.StringIO()
    for block in text_blocks(byte_blocks(path), name):
        if text.write(block) and text.tell() > limits.DOCUMENT_CHARACTERS:
            raise InputError(f"{name} has over {limits.DOCUMENT_CHARACTERS:,} characters. Check the path.")
    return text.getvalue()
