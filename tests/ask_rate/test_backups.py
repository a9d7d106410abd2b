"""Folders of exported threads, as their tools write them."""

import json

from onefact.harness.audit import audit_ask_rate


def write(folder, files):
    for name, value in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(json.dumps(value, indent=2))
    return folder


def post(number, login, body, **more):
    return {"id": number, "user": {"login": login}, "body": body, **more}


def test_a_github_metadata_backup(tmp_path):
    events = [
        post(1, "bob", "@ann which compiler?", event="commented"),
        {"event": "cross-referenced", "source": {"issue": post(9, "cy", "@ann elsewhere?")}},
        {"event": "committed", "sha": "abc", "message": "@ann why?"},
        post(2, "ann", "GCC.", event="commented"),
    ]
    review = post(1, "ann", "@bob why this?", event="reviewed", submitted_at="2024-01-01T00:00:00Z")
    pull = {
        "pull": {"id": 5, "user": {"login": "bob"}},
        "events": [review],
        "comments": [post(1, "bob", "So.", diff_hunk="@@")],
    }
    files = {"issues/1.json": {"issue": post(1, "ann", "It fails."), "events": events}, "pulls/2.json": pull}
    board = write(tmp_path / "backup", files | {"state.json": {"version": 2}, ".git/x.json": [1]})
    (tmp_path / "grades.csv").write_text("comment_id,addressee,label\n1,ann,DIRECTED\n")
    report = audit_ask_rate(board, grades=tmp_path / "grades.csv")
    assert (report.comments, report.raw, report.answer_rate.answered) == (5, 2, 1)
    assert "hold no comments: 1" in report.notes[0] and "state.json" in report.notes[0]


def test_a_backup_by_python_github_backup(tmp_path):
    files = {
        "issues/1.json": post(1, "ann", "It fails.", comments=1, comment_data=[post(1, "bob", "@ann how?")]),
        "pulls/2.json": post(2, "bob", "A fix.", comment_regular_data=[post(3, "ann", "@bob sure?")]),
        "releases/v1.json": post(4, "ann", "@bob thanks?", tag_name="v1"),
        "labels/labels.json": [{"id": 5, "name": "bug"}],
    }
    report = audit_ask_rate(write(tmp_path / "repositories" / "tool", files).parent)
    assert (report.comments, report.raw) == (4, 2)


def test_a_discourse_archive(tmp_path):
    files = {
        f"posts/2024-0{n}-Month/000{n}-{name}-topic.json": {
            "id": n,
            "username": name,
            "raw": raw,
            "topic_id": 7,
        }
        for n, name, raw in ((1, "ann", "@bob is it so?"), (2, "bob", "It is."))
    }
    report = audit_ask_rate(write(tmp_path, files | {".metadata.json": {"last_sync_date": "2024"}}))
    assert (report.comments, report.raw, report.notes) == (2, 1, [])
