import gzip
import io
import json
import sys
import unicodedata
from datetime import datetime

import openpyxl
import pytest

from onefact.support.errors import InputError
from onefact.support.tables import Column, choose_columns, limits, read_json, read_table, read_text

COLUMNS = [Column("id", ("question_id",)), Column("question", ("query",), required=True)]
ROWS = [("1", "Who wrote “Émile”?"), ("2", "Paris, Texas; who directed it?")]
CSV = 'id,question\n1,Who wrote “Émile”?\n2,"Paris, Texas; who directed it?"\n'
RECORDS = [{"question_id": int(id_), "question": text} for id_, text in ROWS]
JSONL = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


def workbook(*rows, cover=None):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["question"])
    book.active.sheet_state = "hidden"
    if cover:
        book.create_sheet().append([cover])
    book.active = sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(content)
    return content.getvalue()


FORMS = {
    "book.xlsx": workbook(["id", "question"], *((int(id_), text) for id_, text in ROWS)),
    "titled-book": workbook(["My quiz"], [], [None, "Question ID", "Query"], *((None, *row) for row in ROWS)),
    "covered.xlsx": workbook(["id", "question"], *ROWS, cover="Exported on Monday"),
    "commas.jsonl": JSONL.replace("\n", ",\n"),
    "clean.csv": CSV,
    "bom.csv": CSV.encode("utf-8-sig"),
    "utf16.csv": CSV.encode("utf-16"),
    "utf16-le.csv": CSV.encode("utf-16-le"),
    "utf16-be.csv": CSV.encode("utf-16-be"),
    "utf32.csv": CSV.encode("utf-32"),
    "windows.csv": CSV.encode("cp1252"),
    "decomposed.csv": unicodedata.normalize("NFD", CSV),
    "crlf.csv": CSV.replace("\n", "\r\n"),
    "cr.csv": CSV.replace("\n", "\r"),
    "unended.csv": CSV.strip(),
    "blank-rows.csv": "\n" + CSV.replace("\n2", "\n\n  \n,\n2") + ",\n,\n",
    "title.csv": "Question\nExported on:,Monday,by,me\n\n" + CSV,
    "header-case.csv": CSV.replace("id,question", "Question ID , QUERY"),
    "fenced.csv": f"```csv\n{CSV}```\n",
    "spaced.csv": 'id, question\n1, Who wrote “Émile”? \n2, "Paris, Texas; who directed it?" \n',
    "semicolons.csv": 'id;question;\n1;Who wrote “Émile”?;\n2;"Paris, Texas; who directed it?";\n',
    "declared.csv": "sep=~\nid~question\n1~Who wrote “Émile”?\n2~Paris, Texas; who directed it?\n",
    "tabs.txt": "question\tid\nWho wrote “Émile”?\t1.0\nParis, Texas; who directed it?\t2.0\n",
    "PACKED.CSV.GZ": gzip.compress(CSV.encode("utf-16")),
    "lines.jsonl": JSONL,
    "lines.json": JSONL,
    "unnamed": gzip.compress(JSONL[:20].encode()) + gzip.compress(JSONL[20:].encode()),
    "commented.jsonl": f"// exported on Monday\n```json\n{JSONL}```",
    "array.json": json.dumps(RECORDS),
    "indented.json": json.dumps(RECORDS, indent=2).encode("utf-16"),
    "pages.json": json.dumps(RECORDS[:1]) + json.dumps(RECORDS[1:]),
    "nested-pages.json": json.dumps([RECORDS[:1], RECORDS[1:]]),
    "envelope.json": json.dumps({"version": 1, "data": RECORDS}),
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return save


def cells(path, columns=COLUMNS, **options):
    return [(row.identifier("id"), row.text("question")) for row in read_table(path, columns, **options)]


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_rows(saved, name):
    assert cells(saved(name, FORMS[name]), plain="question") == ROWS


@pytest.mark.parametrize("name", ["crlf.csv", "windows.csv", "utf16.csv", "commented.jsonl", "indented.json"])
def test_block_boundaries_do_not_matter(saved, monkeypatch, name):
    path = saved(name, FORMS[name])
    monkeypatch.setattr(limits, "HEAD_BYTES", 64)
    for size in range(1, 40):
        monkeypatch.setattr(limits, "BLOCK_BYTES", size)
        assert cells(path) == ROWS


def test_standard_input_may_be_gzipped(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(JSONL.encode()))))
    assert cells("-") == ROWS


@pytest.mark.parametrize(
    "lines",
    [
        ["Paris, Texas: who directed it?", '"Jaws" was directed by whom?', "Rome, Italy"],
        ["Question, who wrote Emma?", "Who, then, wrote Ulysses?"],
        ["1.\tWho wrote Emma?", "Who wrote Ulysses?"],
        ["[Literature] Who wrote Emma?"],
    ],
)
def test_plain_text_is_one_row_a_line(saved, lines):
    assert cells(saved("q.txt", "\n\n".join(lines)), plain="question") == [("", line) for line in lines]


def test_a_word_in_plain_text_is_not_taken_for_a_header(saved):
    lines = ["who wrote emma", "query", "who wrote ulysses"]
    assert cells(saved("q.txt", "\n".join(lines)), plain="question") == [("", line) for line in lines]


def test_a_single_column_keeps_its_commas_and_inner_quotes(saved):
    path = saved("q.csv", 'Question\nRome, Italy?\n"Paris, Texas?"\n"Jaws" is by whom?\n')
    assert [text for _, text in cells(path)] == ["Rome, Italy?", "Paris, Texas?", '"Jaws" is by whom?']


def test_rows_know_their_first_line(saved):
    table = saved("q.csv", 'Title\n\nid,question\n1,"two\n\nlines"\n\n2,last\n')
    assert [(row.line, row.text("question")) for row in read_table(table, COLUMNS)] == [
        (4, "two\n\nlines"),
        (8, "last"),
    ]
    assert [row.line for row in read_table(saved("q.json", json.dumps(RECORDS, indent=1)), COLUMNS)] == [2, 6]


def test_a_table_without_a_header_is_read_by_position(saved):
    assert cells(saved("q.csv", "1;a\n2;b\n"), positional=True) == [("1", "a"), ("2", "b")]


def test_a_chosen_column_displaces_the_usual_one(saved):
    path = saved("q.csv", "question,Wording,topic\nold,new,art\n")
    (row,) = read_table(path, choose_columns(COLUMNS, {"question": "wording"}), others=True)
    assert row.values == {"question": "new", "question (2)": "old", "topic": "art"}
    with pytest.raises(InputError, match="Choose from id, question"):
        choose_columns(COLUMNS, {"qestion": "wording"})


@pytest.mark.parametrize("form", ["{}", "[{}]"])
def test_a_lone_surrogate_becomes_a_replacement_character(saved, form):
    text = form.format(json.dumps({"question": "a\ud800b\udc00 \U0001f600 \\ud800"}))
    assert cells(saved("q.json", text)) == [("", "a\ufffdb\ufffd \U0001f600 \\ud800")]


def test_an_array_keeps_its_numbers_and_reads_nan_as_null(saved):
    record = {"question": 'x": NaN', "a": 0.1, "b": 10**30, "c": float("nan")}
    (row,) = read_table(saved("q.json", json.dumps([record])), COLUMNS, others=True)
    assert row.values == record | {"c": None}


@pytest.mark.parametrize(
    "text", ["Which of these actors has a cameo in the film \x91Emma?", "é", "Łódź ≥ 東京 😀"]
)
def test_utf8_wins_where_another_encoding_would_also_fit(saved, text):
    assert cells(saved("q.csv", f"question\n{text}\n")) == [("", text)]


def test_a_head_that_ends_inside_a_character_is_still_utf8(saved, monkeypatch):
    path = saved("q.csv", "question\n" + "Où est l'été?\n" * 20)
    for size in range(100, 120):
        monkeypatch.setattr(limits, "HEAD_BYTES", size)
        assert cells(path) == [("", "Où est l'été?")] * 20


def test_a_workbook_keeps_its_row_numbers_and_its_text(saved):
    texts = [
        'two\nlines, "quoted"',
        "-5 or @me",
        1984,
        2.5,
        True,
        datetime(2024, 1, 31, 9, 30),
        datetime(1969, 7, 20),
    ]
    rows = read_table(saved("q.xlsx", workbook(["question"], [], *([text] for text in texts))), COLUMNS)
    shown = [*texts[:2], "1984", "2.5", "true", "2024-01-31 09:30:00", "1969-07-20"]
    assert [(row.line, row.text("question")) for row in rows] == list(enumerate(shown, 3))


@pytest.mark.parametrize(
    "content",
    [
        "query\tx\t1\nWho, what, when?\tx\t2\n",
        'query,x,1\n"Who, what, when?",x,2\n',
        "```\nquery;x;1\nWho, what, when?;x;2\n```",
        workbook(["query", "x", 1], ["Who, what, when?", "x", 2]),
    ],
    ids=["tabs", "commas", "fenced", "workbook"],
)
def test_a_given_header_makes_every_line_a_row(saved, content):
    rows = cells(saved("q", content), header=["question", "", "id"], plain="question")
    assert rows == [("1", "query"), ("2", "Who, what, when?")]


@pytest.mark.parametrize("name", ["q.csv", "q.json", "q.txt"])
def test_an_empty_file_has_no_rows(saved, name):
    assert cells(saved(name, "")) == []


def test_documents_are_decoded_like_tables(saved):
    assert read_text(saved("a.toml", "name = 'é'\r\n".encode("cp1252"))) == "name = 'é'\n"
    assert read_json(saved("a.json", '{"name": "é"}'.encode("utf-16"))) == {"name": "é"}
