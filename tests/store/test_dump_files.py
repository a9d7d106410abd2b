import bz2
import gzip
import io
import json
import lzma

import pytest
from xopen import zstd

from onefact.sources.dump import chunks
from onefact.sources.store import build_store, check_store
from onefact.support.errors import InputError
from tests.store.dumps import dump_text, entity, quantity, time, villages

ENTITIES = [*villages(20), entity("Q99", "Kraków")]
DUMP = dump_text(ENTITIES).encode()
LINES = "".join(json.dumps(each) + "\n" for each in ENTITIES).encode()


@pytest.fixture
def build(tmp_path):
    def run(content, **options):
        (tmp_path / "dump").write_bytes(content)
        return build_store(tmp_path / "dump", tmp_path / "store.db", **options)

    return run


FORMS = {
    "gzip": gzip.compress(DUMP),
    "gzip members": gzip.compress(DUMP[:99]) + gzip.compress(DUMP[99:]),
    "bz2 streams": bz2.compress(DUMP[:99]) + bz2.compress(DUMP[99:]),
    "xz": lzma.compress(DUMP),
    "zstd": zstd.compress(DUMP),
    "json lines": LINES,
    "no last line end": LINES.rstrip(),
    "windows": b"\xef\xbb\xbf" + DUMP.replace(b"\n", b"\r\n"),
    "utf-16": DUMP.decode().encode("utf-16"),
    "padded": DUMP.replace(b"\n", b" \n\n  "),
    "comma before the bracket": DUMP.replace(b"\n]", b",\n]"),
    "one line": json.dumps(ENTITIES).encode(),
    "indented": json.dumps(ENTITIES, indent=2).encode(),
    "api reply": json.dumps({"entities": {each["id"]: each for each in ENTITIES}}).encode(),
    "api reply with warnings and missing items": json.dumps(
        {
            "warnings": {"main": {"*": "Unrecognized parameter: x."}},
            "entities": {each["id"]: each for each in ENTITIES}
            | {"Q404": {"id": "Q404", "missing": ""}, "-1": {"site": "enwiki", "title": "X", "missing": ""}},
            "success": 1,
        }
    ).encode(),
    "a missing item on its own line": LINES + b'{"id": "Q404", "missing": true}',
    "two dumps": (dump_text(ENTITIES[:5]) + dump_text(ENTITIES[5:])).encode(),
    "empty maps as lists": DUMP.replace(b"{}", b"[]"),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("chunk_bytes", [300, 1 << 20])
def test_every_form_gives_the_same_store(build, form, chunk_bytes):
    assert build(FORMS[form], chunk_bytes=chunk_bytes).summary == build(DUMP).summary


def test_standard_input(build, tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(gzip.compress(DUMP)))))
    assert build_store("-", tmp_path / "piped.db").summary == build(DUMP).summary


REFUSALS = {
    "no closing ]": DUMP[:-2],
    "middle of line 22": DUMP[:-30],
    "middle of line 21": LINES[:-30],
    "is cut off: its packed": gzip.compress(DUMP)[:-20],
    "its packed data ends early": bz2.compress(DUMP)[:-20],
    "Cannot read": gzip.compress(DUMP)[:-8] + bytes(8),
    "Cannot read .*orrupt": lzma.compress(DUMP)[:-8] + bytes(8),
    "is an archive": b"PK\x03\x04",
    "holds no item": b"",
    "no item or property": b"<html>\n</html>\n",
}


@pytest.mark.parametrize("message", REFUSALS)
def test_a_bad_dump_is_refused_even_when_skipping_and_the_old_store_stays(build, tmp_path, message):
    fingerprint = build(dump_text(villages(1)).encode()).summary.fingerprint
    with pytest.raises(InputError, match=message):
        build(REFUSALS[message], skip_malformed=True)
    assert check_store(tmp_path / "store.db") == fingerprint
    assert {path.name for path in tmp_path.iterdir()} == {"dump", "store.db"}


MALFORMED = {
    "not json": b"{oops}",
    "no id": b'{"labels": {}}',
    "bad id": b'{"id": "Q1x"}',
    "huge id": b'{"id": "Q99999999999999999999999"}',
    "not utf-8": b'{"id": "Q500", "labels": {"en": {"value": "Krak\xf3w"}}}',
    "nested": b'{"id": "Q500", "x": ' + b"[" * 200_000 + b"]" * 200_000 + b"}",
    "bad property": json.dumps(entity("Q500", country="Q1")).encode(),
    "bad time": json.dumps(entity("Q500", P569=time("+1990-13-01"))).encode(),
    "bad amount": json.dumps(entity("Q500", P1082=quantity("many"))).encode(),
    "no value": json.dumps(entity("Q500", P17={"snaktype": "value"})).encode(),
}


@pytest.mark.parametrize("fault", MALFORMED)
def test_a_malformed_line_is_named_and_skipped_only_on_request(build, fault):
    lines = DUMP.split(b"\n")
    content = b"\n".join([*lines[:14], MALFORMED[fault] + b",", *lines[14:]])
    with pytest.raises(InputError, match=r"Line 15 of .* --skip-malformed"):
        build(content, chunk_bytes=500)
    report = build(content, chunk_bytes=500, skip_malformed=True)
    assert [line for _, line, _ in report.problems] == [15]
    assert report.summary.skipped_lines == 1
    assert report.summary.fingerprint == build(DUMP).summary.fingerprint


def test_a_malformed_line_is_numbered_within_its_own_dump(tmp_path):
    dumps = [tmp_path / name for name in ("first", "empty", "last")]
    for path, content in zip(dumps, (LINES.rstrip(), b"", b'{"id": "Q500"}\noops\n'), strict=True):
        path.write_bytes(content)
    with pytest.raises(InputError, match=r"Line 2 of .*last"):
        build_store(dumps, tmp_path / "store.db", chunk_bytes=500)
    report = build_store(dumps, tmp_path / "store.db", chunk_bytes=500, skip_malformed=True)
    assert [problem[:2] for problem in report.problems] == [(repr(str(dumps[2])), 2)]
    assert (report.summary.items, report.resumed_entities) == (22, 21)


def test_a_line_past_the_limit(build, monkeypatch):
    monkeypatch.setattr(chunks, "MAX_LINE_BYTES", 1 << 20)
    with pytest.raises(InputError, match=r"Line 22 of .* longer than 1 MiB"):
        build(LINES + b"x" * (2 << 20), chunk_bytes=1000)


@pytest.mark.parametrize("filling", [b"x", b" "])
def test_a_gzip_bomb(build, filling):
    with pytest.raises(InputError, match="unpacks to over 500 times"):
        build(gzip.compress((filling * 100_000 + b"\n") * 100) * 100, skip_malformed=True)


@pytest.mark.parametrize(
    ("name", "items"),
    [("dump-head.json.gz", 99), ("dump-sample.json.bz2", 100), ("dump-1000-2015.json.bz2", 535)],
)
def test_real_dumps(shared, tmp_path, name, items):
    assert build_store(shared / "wikidata/samples" / name, tmp_path / "store.db").summary.items == items
