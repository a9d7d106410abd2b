import json
from pathlib import Path

import pytest

from onefact import SourceUnavailable
from onefact.cli import batch
from onefact.sources.memory import MemorySource

VERDICTS = {
    "Canberra is the capital of Australia": "supported",
    "Sydney is the capital of Australia": "contradicted",
    "Bram Stoker wrote Dracula.": "supported",
    "Yes, Zorblax is the capital of Quux": "unknown",
}


@pytest.fixture(autouse=True)
def claims(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batch, "LOCAL_CHUNK", 1)
    Path("claims.txt").write_text("\n".join(VERDICTS), encoding="utf-8")


def failing_at_dracula(patch, error):
    names = MemorySource.names

    def faulty(self, spans):
        if any(span.key == "dracula" for span in spans):
            raise error
        return names(self, spans)

    patch.setattr(MemorySource, "names", faulty)


def column(text, name):
    return [json.loads(line)[name] for line in text.splitlines()]


@pytest.mark.parametrize(("claim", "verdict"), VERDICTS.items())
def test_the_verdict_comes_first_and_only_supported_exits_with_0(cli, claim, verdict):
    status, out, err = cli("check", *claim.split())
    assert (status, out.split()[0], err) == (verdict != "supported", verdict, "")
    assert ("wikidata.org/wiki/" in out) == (verdict != "unknown")
    assert column(cli("check", claim, "--json")[1], "verdict") == [verdict]


def test_someones_answer_is_checked(cli):
    status, out, _ = cli("check", "Who directed Jaws?", "--answer", "George Lucas")
    assert status == 1
    assert out.splitlines()[:2] == [
        "contradicted",
        "  Jaws (Q189505), director (P57): Steven Spielberg (Q8877)",
    ]


def test_each_sentence_has_its_own_verdict(cli):
    lines = cli("check", "Paris is in France. Sydney is the capital of Australia.")[1].splitlines()
    assert [line for line in lines if not line.startswith(" " * 6)][:5] == [
        "contradicted",
        '  "Paris is in France."',
        "    supported",
        '  "Sydney is the capital of Australia."',
        "    contradicted",
    ]


def test_an_outage_has_no_verdict(cli, monkeypatch):
    fields = json.loads(cli("check", "Bram Stoker wrote Dracula", "--json")[1])
    failing_at_dracula(monkeypatch, SourceUnavailable("It is down."))
    assert cli("check", "Bram Stoker wrote Dracula") == (3, "", "onefact: It is down.\n")
    status, out, _ = cli("check", "Bram Stoker wrote Dracula", "--json")
    failed = json.loads(out)
    assert (status, failed["status"], failed["verdict"], failed.keys()) == (3, "error", None, fields.keys())


def test_each_claim_of_a_file_gets_a_line(cli):
    status, out, err = cli("check", "--file", "claims.txt")
    assert (status, column(out, "verdict"), column(out, "id")) == (0, list(VERDICTS.values()), list("1234"))
    alone = json.loads(cli("check", next(iter(VERDICTS)), "--json")[1])
    assert json.loads(out.splitlines()[0]) == {"id": "1"} | alone
    assert "2 supported, 1 contradicted, 1 unknown" in err
    assert cli("check", "--file", "claims.txt", "--jobs", 2)[:2] == (0, out)


@pytest.mark.parametrize(
    ("header", "flags"),
    [
        ("id;Claim;Answer", []),
        ("id;question;answer", []),
        ("Ref;Prompt;Reply", ["--id-column", "Ref", "--claim-column", "Prompt", "--answer-column", "Reply"]),
    ],
)
def test_a_table_may_mix_statements_and_answers(cli, header, flags):
    rows = [
        header,
        "a;Who directed Jaws?;George Lucas",
        "b;Paris is in France;",
        "c;Who directed Jaws?;",
        "d;;",
    ]
    Path("sheet.csv").write_text("\r\n".join(rows), encoding="utf-16")
    out = cli("check", "--file", "sheet.csv", *flags)[1]
    assert column(out, "id") == list("abcd")
    assert column(out, "answer") == ["George Lucas", None, None, None]
    assert column(out, "verdict") == ["contradicted", "supported", "unknown", "unknown"]


def test_a_parquet_file_may_hold_numbers_as_answers(cli):
    import pandas as pd

    frame = pd.DataFrame(
        {"claim": ["When was Douglas Adams born?", "Paris is in France"], "answer": [1952, None]}
    )
    frame.to_parquet("claims.parquet")
    out = cli("check", "--file", "claims.parquet")[1]
    assert (column(out, "answer"), column(out, "verdict")) == (["1952", None], ["supported"] * 2)


@pytest.mark.parametrize(
    ("error", "expected", "kept"), [(KeyboardInterrupt(), 130, 2), (SourceUnavailable("Down."), 3, 3)]
)
def test_a_stopped_or_failed_run_resumes(cli, monkeypatch, error, expected, kept):
    whole, command = (
        cli("check", "--file", "claims.txt")[1],
        ("check", "--file", "claims.txt", "-o", "out.jsonl"),
    )
    with monkeypatch.context() as patch:
        failing_at_dracula(patch, error)
        assert cli(*command)[0] == expected
    if expected == 3:
        assert column(Path("out.jsonl").read_text(), "verdict")[1:] == ["contradicted", None, "unknown"]
    status, _, err = cli(*command)
    assert (status, Path("out.jsonl").read_text()) == (0, whole)
    assert f"{kept} from an earlier run" in err and "2 supported, 1 contradicted, 1 unknown" in err
    assert not Path("out.jsonl.resume").exists()


def test_answers_are_not_resumed_as_verdicts(cli, monkeypatch):
    with monkeypatch.context() as patch:
        failing_at_dracula(patch, KeyboardInterrupt())
        assert cli("answer", "claims.txt", "-o", "out.jsonl")[0] == 130
    cli("check", "--file", "claims.txt", "-o", "out.jsonl")
    assert column(Path("out.jsonl").read_text(), "verdict") == list(VERDICTS.values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "nothing to check"),
        (["Paris is in France", "--file", "claims.txt"], "Leave out CLAIM"),
        (["--answer", "Paris", "--file", "claims.txt"], "Leave out CLAIM, --answer"),
        (["Paris is in France", "-o", "out.jsonl"], "go with --file"),
        (["--file", "claims.txt", "-o", "./claims.txt"], "would replace an input"),
        (["--file", "absent.txt"], "absent.txt"),
        (["--file", "empty.txt"], "no claims"),
        (["--file", "other.csv"], "no column named 'claim'"),
        (
            ["--file", "other.csv", "--claim-column", "text", "--answer-column", "reply"],
            "no column named 'reply'",
        ),
    ],
)
def test_bad_usage_gets_one_line(cli, arguments, message):
    Path("empty.txt").touch()
    Path("other.csv").write_text("id,text\n1,Paris is in France\n")
    status, out, err = cli("check", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_explain_shows_the_readings_of_a_claim(cli):
    status, out, _ = cli("check", "Sydney is the capital of Australia", "--explain")
    assert status == 1 and "Readings:" in out and "gives no" in out
