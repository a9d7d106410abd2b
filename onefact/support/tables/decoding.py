"""A file or standard input, gzipped or not, as bytes and as text."""

import codecs
import gzip
import io
import logging
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeAlias

import chardet

from onefact.support.errors import InputError
from onefact.support.tables import limits

AnyPath: TypeAlias = str | os.PathLike[str]

DETECT = ""
"""As an encoding: the user could give --encoding, and did not. With None, that flag is not suggested."""

_assumed: ContextVar[str | None] = ContextVar("onefact_encoding", default=None)
_ERA = chardet.EncodingEra.MODERN_WEB
_NEVER_GUESSED = ["cp1254"]  # it would win over Windows-1252 at any "ý"
_log = logging.getLogger("onefact")


@contextmanager
def assumed_encoding(encoding: str | None) -> Iterator[None]:
    """Inside, this is the encoding of every file that is not Unicode, unless its reader names another."""
    token = _assumed.set(encoding)
    try:
        yield
    finally:
        _assumed.reset(token)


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
        raise InputError(
            f"{name} unpacks to over {limits.PACKING_RATIO} times its size. Unpack it, or save it as CSV."
        )


def text_blocks(blocks: Iterator[bytes], name: str, encoding: str | None = None) -> Iterator[str]:
    """The blocks as text, with every line end as a line feed. `encoding` is for one that is not Unicode."""
    head, line = next(blocks, b""), 1
    encoding = _assumed.get() if encoding is None else encoding
    cure = "save it as UTF-8" if encoding is None else "save it as UTF-8, or give --encoding"
    found = chardet.detect(
        head, encoding_era=_ERA, max_bytes=limits.HEAD_BYTES, exclude_encodings=_NEVER_GUESSED
    )
    taken = found["encoding"] or "ascii"
    if not found["encoding"] and found["mime_type"] != "application/octet-stream":
        raise InputError(
            f"{name} is not text but {found['mime_type']}. Unpack it, or save it as CSV or .xlsx."
        )
    if not taken.lower().startswith("utf"):
        taken = encoding or ("UTF-8" if taken == "ascii" else taken)
        if not encoding and taken != "UTF-8":
            _log.warning("%r is not Unicode, and was read as %s. If that is wrong, %s.", name, taken, cure)
    try:
        "".encode(taken)  # refuses a codec such as "zip"
        decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(taken)(), translate=True)
        for block in chain([head], blocks, [b""]):
            yield (text := decoder.decode(block, final=not block).replace("\ufeff", ""))
            line += text.count("\n")
    except LookupError:
        raise InputError(f"There is no encoding {taken!r}. Name one such as cp1250 or shift_jis.") from None
    except UnicodeDecodeError as error:
        line += error.object.count(b"\n", 0, error.start)
        raise InputError(f"{name}, line {line}: the text is not all {taken}. To read it, {cure}.") from None


def read_text(path: AnyPath, encoding: str | None = None) -> str:
    """The whole of a small file, such as a TOML document. `-` is standard input."""
    name, text = name_of(path), io.StringIO()
    for block in text_blocks(byte_blocks(path), name, encoding):
        if text.write(block) and text.tell() > limits.DOCUMENT_CHARACTERS:
            raise InputError(f"{name} has over {limits.DOCUMENT_CHARACTERS:,} characters. Check the path.")
    return text.getvalue()
