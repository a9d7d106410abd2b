import io
import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

TEXT = "# Notes\n\nJaws is a **1975** film directed by George Lucas. Nobody swam that summer.\n"


@pytest.fixture(autouse=True)
def document(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("text.md").write_text(TEXT, encoding="utf-8")


def test_it_shows_the_marks_then_the_errors_and_what_it_left(cli):
    status, out, _ = cli("review", "text.md")
    assert status == 1
    assert "**[1975: ok]**" in out and "[George Lucas: WRONG]" in out
    assert 'the source has "Steven Spielberg"' in out and "wiki/Q189505#P57" in out
    assert "nothing checked: 2" in out and "may be true or false" in out


@pytest.mark.parametrize("text", ["Lima is the capital of Peru.", "All is well.", ""])
def test_it_exits_with_0_if_nothing_is_contradicted(cli, monkeypatch, text):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    status, out, _ = cli("review", "-")
    assert status == 0 and "may be true or false" in out


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_a_file_as_people_save_it_gives_the_same(cli, encoding, newline):
    Path("saved.md").write_text(TEXT, encoding=encoding, newline=newline)
    assert cli("review", "saved.md", "--json")[:2] == cli("review", "text.md", "--json")[:2]


def test_the_text_stays_text(cli):
    hostile = 'Lima is in Peru. <script>alert(1)</script> <img src="x"> \x1b[31m {{ 7 * 7 }} </main>'
    Path("text.md").write_text(hostile, encoding="utf-8")
    _, out, _ = cli("review", "text.md", "--html", "page.html")
    page, tags, parser = Path("page.html").read_text(encoding="utf-8"), [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    assert not {"script", "img", "link"} & {tag for tag, _ in tags}
    assert "\x1b" not in page + out and "{{ 7 * 7 }}" in page
    assert [one["class"] for _, one in tags if "tabindex" in one] == ["claim supported"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_file_of_texts_gives_a_line_each_with_offsets_into_its_cell(cli, jobs):
    texts = ["  Café. The capital of Peru is Quito.", "All is well."]
    Path("texts.jsonl").write_text(
        "".join(json.dumps({"text": one}) + "\n" for one in texts), encoding="utf-8"
    )
    status, _, _ = cli("review", "--file", "texts.jsonl", "-o", "out.jsonl", "--jobs", jobs)
    first, second = map(json.loads, Path("out.jsonl").read_text(encoding="utf-8").splitlines())
    (claim,) = first["claims"]
    assert (status, texts[0][claim["start"] : claim["end"]], second["claims"]) == (1, "Quito", [])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ([], "Give one DOCUMENT"),
        (["text.md", "--file", "text.md"], "Give one DOCUMENT"),
        (["text.md", "-o", "out"], "go with --file"),
        (["text.md", "--html", "text.md"], "would replace"),
        (["absent.md"], "Check the path"),
    ],
)
def test_bad_arguments_are_named_and_nothing_is_lost(cli, arguments, said):
    status, _, err = cli("review", *arguments)
    assert status == 2 and said in err
    assert Path("text.md").read_text(encoding="utf-8") == TEXT
