import gzip
import json
import tracemalloc
import zipfile

import openpyxl
import pytest

from onefact.support.errors import InputError
from onefact.support.tables import Column, limits, read_json, read_table, read_text

COLUMNS = [Column("id"), Column("question", required=True)]


def nested(depth):
    return b'{"question": "a", "x": ' + b"[" * (depth - 1) + b"]" * (depth - 1) + b"}"


FAULTS = {
    "no-column.csv": (b"id,text\n1,a\n", "line 1: no column named 'question'. Found: 'id', 'text'"),
    "no-column.txt": (b"id\ttext\n1\ta\n", "no column named 'question'"),
    "no-key.jsonl": (b'{"question": "a"}\n{"id": 2}\n', "line 2: no column named 'question'"),
    "twice.csv": (b"question,Question\na,b\n", "two columns are named 'question'"),
    "wide.csv": (b"id,question\n1,Paris, Texas\n", "line 2: 3 cells under 2 columns"),
    "open-quote.csv": (b'id,question\n1,"a\n2,b\n', "line 2: a quotation mark opens"),
    "broken.jsonl": (b'{"question": "a"}\n{"question": \n{"question": "c"}\n', "line 2: bad JSON"),
    "cut.json": (b'[{"question": "a"},', "premature EOF"),
    "scalar.json": (b"[1, 2]", "'1' is not a row"),
    "number.json": (b'{"question": ' + b"9" * 5000 + b"}", "line 1: bad JSON"),
    "deep.json": (nested(limits.NESTING + 1), "nested over 100"),
    "deeper.json": (b"[" * 100_000, "nested over 100"),
    "cut.csv.gz": (gzip.compress(b"question\n" + b"a\n" * 1000)[:-9], "cut off or damaged"),
    "book.xlsx": (b"PK\x03\x04rest", "not a whole .xlsx workbook"),
    "table.parquet": (b"PAR1\x15rest", "is not text"),
    "mixed.csv": (
        "question\né\n".encode() + b"word\n" * 300_000 + b"\xe9\n",
        "line 300003: the text is not all",
    ),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_named(tmp_path, name):
    content, message = FAULTS[name]
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(read_table(tmp_path / name, COLUMNS, plain="question"))


def test_nesting_up_to_the_limit_is_read(tmp_path):
    (tmp_path / "q.json").write_bytes(nested(limits.NESTING).replace(b'"a"', b'"[["'))
    assert [row.text("question") for row in read_table(tmp_path / "q.json", COLUMNS)] == ["[["]


def test_a_missing_file_and_a_folder_are_input_errors(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(InputError, match="Cannot read"):
            read_text(path)


def test_a_document_is_one_value(tmp_path):
    (tmp_path / "a.json").write_text("{}\n{}")
    with pytest.raises(InputError, match="line 2: text follows"):
        read_json(tmp_path / "a.json")


@pytest.mark.parametrize("filler", [b"\n", b"a\n", b" ", b'{"question": "a"}\n'])
def test_a_gzip_bomb_is_refused_before_its_first_row(tmp_path, filler):
    (tmp_path / "bomb.gz").write_bytes(gzip.compress(filler * (1_000_000 // len(filler))) * 100)
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        next(read_table(tmp_path / "bomb.gz", COLUMNS, plain="question"))


def test_a_workbook_bomb_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as parts:
        parts.writestr("xl/sharedStrings.xml", b" " * 20_000_000)
    with pytest.raises(InputError, match="unpacks to over 200 times"):
        next(read_table(tmp_path / "bomb.xlsx", COLUMNS))


@pytest.mark.parametrize(
    ("name", "start", "message"),
    [("q.csv", "question\n", "line 2: over 100,000"), ("q.json", '{"question": "', "one value has over")],
)
def test_an_endless_row_is_refused(tmp_path, monkeypatch, name, start, message):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 100_000)
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 100_000)
    monkeypatch.setattr(limits, "HEAD_BYTES", 1000)
    (tmp_path / name).write_text(start + "a" * 400_000)
    with pytest.raises(InputError, match=message):
        list(read_table(tmp_path / name, COLUMNS))


def test_a_long_cell_within_the_limit_is_read(tmp_path):
    (tmp_path / "q.csv").write_text('id,question\n1,"' + "a" * 300_000 + '"\n')
    assert [len(row.text("question")) for row in read_table(tmp_path / "q.csv", COLUMNS)] == [300_000]


@pytest.mark.parametrize("name", ["q.csv", "q.json"])
def test_rows_are_streamed(tmp_path, monkeypatch, name):
    monkeypatch.setattr(limits, "HEAD_BYTES", limits.BLOCK_BYTES)
    texts = ["a" * 2000] * 3000
    one_line_array = json.dumps([{"question": text} for text in texts])
    (tmp_path / name).write_text(one_line_array if name == "q.json" else "\n".join(["question", *texts]))
    tracemalloc.start()
    count = sum(1 for _ in read_table(tmp_path / name, COLUMNS))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == len(texts)
    assert peak < len(one_line_array) / 3


def workbook_with(tmp_path, old, new):
    """A workbook of 1,000 rows, with its texts in a shared table as Excel keeps them."""
    book = openpyxl.Workbook()
    for text in ["question", *["BIG"] * 1000]:
        book.active.append([text])
    book.save(tmp_path / "plain.xlsx")
    shared = (
        b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><si><t>BIG</t></si></sst>'
    )
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'.encode()
    with zipfile.ZipFile(tmp_path / "plain.xlsx") as plain:
        parts = {name: plain.read(name) for name in plain.namelist()} | {"xl/sharedStrings.xml": shared}
    with zipfile.ZipFile(tmp_path / "q.xlsx", "w", zipfile.ZIP_DEFLATED) as changed:
        for name, part in parts.items():
            part = part.replace(b't="inlineStr"><is><t>BIG</t></is>', b't="s"><v>0</v>').replace(
                b"</Types>", listed
            )
            changed.writestr(name, part.replace(old, new))
    return tmp_path / "q.xlsx"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [(b"BIG", b"word " * 10**6, "unpacks to over"), (b'<row r="2"', b'<row r="2000000000"', "Excel's last")],
    ids=["one long text in every row", "a far row"],
)
def test_a_tiny_workbook_that_stands_for_a_huge_table_is_refused(tmp_path, old, new, message):
    assert sum(1 for _ in read_table(workbook_with(tmp_path, old, old), COLUMNS)) == 1000
    with pytest.raises(InputError, match=message):
        list(read_table(workbook_with(tmp_path, old, new), COLUMNS))
