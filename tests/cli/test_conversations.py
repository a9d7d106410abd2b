import io
import json

import pytest

from onefact.cli import batch


def test_chat_follows_up_until_told_to_forget(cli, monkeypatch):
    typed = "Who directed Jaws?\n\nWhere was he born?\n/new\nWhere was he born?\n/quit\nWho wrote Dracula?\n"
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    status, out, _ = cli("chat")
    replies = [line.split(" (")[0] for line in out.splitlines() if not line.startswith(" ")]
    assert (status, replies) == (0, ["Steven Spielberg", "Cincinnati", "Declined"])
    assert 'Took "he" for Steven Spielberg (Q8877).' in out


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_answer_reads_the_rows_of_a_conversation_in_order(cli, tmp_path, monkeypatch, jobs):
    monkeypatch.setattr(batch, "LOCAL_CHUNK", 1)
    rows = ["a,Who directed Jaws?", "b,Who wrote Dracula?", "a,Where was he born?", ",Where was he born?"]
    (path := tmp_path / "turns.csv").write_text("\n".join(["conversation,question", *rows]), encoding="utf-8")
    _, out, _ = cli("answer", str(path), "--jobs", jobs)
    answers = [json.loads(line)["answer"] for line in out.splitlines()]
    assert answers == ["Steven Spielberg", "Bram Stoker", "Cincinnati", None]
