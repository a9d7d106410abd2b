import json
import shutil
from pathlib import Path

import pytest

from onefact.harness.audit import audit_ask_rate
from onefact.harness.audit.ask_rate.boards import read_corpus
from onefact.harness.audit.ask_rate.corpus import find_pairs
from onefact.support.errors import InputError

SLACK_DAY = [
    {"subtype": "channel_join", "user": "U1", "text": "<@U1|ann> has joined?", "ts": "1.0"},
    {
        "user": "U2",
        "text": "<@U1>did it &amp; <https://example.org|this> work?",
        "ts": "2.0",
        "thread_ts": "2.0",
    },
    {"user": "U1", "text": "Yes.", "ts": "3.0", "thread_ts": "2.0"},
    {"user": "U3", "text": "<@U1> stand-up?", "ts": "4.0"},
    {"subtype": "file_share", "user": "U2", "text": "<@U2|bo> uploaded a file: <u|a?>", "ts": "5.0"},
    {
        "subtype": "file_share",
        "user": "U2",
        "text": "<@U2> uploaded a file: <u> and commented: ok?",
        "ts": "6.0",
    },
    {"user": "U1", "text": "<!here> or <@U9>: lunch?", "ts": "7.0"},
]
USERS = [
    {"id": "U1", "name": "Ann.Lee"},
    {"id": "U2", "name": "bo"},
    {"id": "U3", "name": "b", "is_bot": True},
]
EXAMPLES = Path(__file__).parents[2] / "examples"


def pairs_in(path):
    return [(pair.comment.id, pair.addressee, pair.author) for pair in find_pairs(read_corpus([path], {}))]


@pytest.mark.parametrize("zipped", [False, True])
def test_slack(tmp_path, graded, zipped):
    export = tmp_path / "outer" / "export"
    (export / "general").mkdir(parents=True)
    (export / "users.json").write_text(json.dumps(USERS))
    (export / "general" / "2024-01-01.json").write_text(json.dumps(SLACK_DAY))
    if zipped:
        export = Path(shutil.make_archive(str(tmp_path / "slack"), "zip", export.parent))
    assert read_corpus([export], {}).comments[0].body == "@ann.lee did it & this (https://example.org) work?"
    assert pairs_in(export) == [
        ("general/2.0", "ann.lee", "U1"),
        ("general/7.0", "here", None),
        ("general/7.0", "u9", None),
    ]
    report = audit_ask_rate(export, grades=graded(("general/2.0", "ann.lee", "DIRECTED")))
    assert (report.comments, report.system_messages, report.answer_rate.rate) == (4, 3, 1)


def test_stack_exchange(tmp_path, graded):
    names = ["Ann Lee", "Bob", "Annabel", "Bob", "Cy Dee"]
    users = "".join(f'<row Id="{n}" DisplayName="{name}"/>' for n, name in enumerate(names, 1))
    (tmp_path / "Users.xml").write_text(f"<users>{users}</users>")
    (tmp_path / "Comments.xml").write_text(
        """<?xml version="1.0" encoding="utf-8"?><comments>
        <row Id="1" PostId="1" UserId="2" Text="@Ann, @AnnLee: why? And @CyDee?"/>
        <row Id="2" PostId="1" UserId="1" Text="@bob why not?"/>
        <row Id="3" PostId="2" UserId="3" Text="@Bob which of you?"/>
        <row Id="4" PostId="2" UserId="-1" Text="@Annabel can you add details?"/>
        </comments>""",
        encoding="utf-8-sig",
    )
    assert pairs_in(tmp_path) == [
        ("1", "annlee", "1"),
        ("1", "cydee", "5"),
        ("2", "bob", "2"),
        ("3", "bob", None),
    ]
    report = audit_ask_rate(tmp_path / "Comments.xml", grades=graded((1, "Ann", "DIRECTED")))
    assert (report.comments, report.system_messages, report.answer_rate.rate) == (3, 1, 1)


@pytest.mark.parametrize("form", ["rest", "gh"])
def test_github(tmp_path, graded, form):
    said = [("bo", "@Ann why?"), ("ci[bot]", "@bo merge?"), ("ann", "Because."), (None, "Hello.")]
    author, place = ("user", "issue_url") if form == "rest" else ("author", "url")
    comments = [
        {
            "id": n,
            "body": body,
            author: login and {"login": login},
            place: "https://example.org/issues/1" + f"#issuecomment-{n}" * (form == "gh"),
        }
        for n, (login, body) in enumerate(said, 1)
    ]
    (tmp_path / "c.json").write_text(json.dumps(comments if form == "rest" else {"comments": comments}))
    report = audit_ask_rate(tmp_path / "c.json", grades=graded((1, "ann", "DIRECTED")))
    assert (report.raw, report.comments, report.system_messages, report.answer_rate.rate) == (1, 3, 1, 1)


def test_columns_are_named_by_option(cli, tmp_path):
    (tmp_path / "c.csv").write_text("Nr;body;Beitrag\n1;nothing;@ann warum?\n")
    options = ("--column", "id=Nr", "--column", "body=Beitrag", "--json")
    status, out, _ = cli("audit", "ask-rate", tmp_path / "c.csv", *options)
    assert (status, json.loads(out)["raw"]) == (0, 1)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("c.csv", "id,body\n", "holds no comments"),
        ("c.csv", "id,body\n1,a\n1,b\n", "share the id '1'"),
        ("c.csv", "id,body\n,a\n", "line 2: the comment has no id"),
        ("c.zip", "not a zip", "Copy it again"),
        ("c.xml", '<comments><row Id="1"', "not whole, valid XML"),
        ("c.xml", '<users><row Id="1"/></users>', "Give the dump's Comments.xml"),
        ("c.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a/>', "declares XML entities"),
    ],
)
def test_a_bad_export_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        audit_ask_rate(tmp_path / name)


@pytest.mark.parametrize(
    ("export", "messages", "raw"),
    [
        ("slack-export.zip", 1382, 24),
        ("stackexchange/beer", 3942, 96),
        ("stackexchange/beer-meta", 367, 17),
        ("stackexchange/conlang", 230, 9),
    ],
)
def test_real_exports(shared, export, messages, raw):
    report = audit_ask_rate(shared / "comments" / export)
    assert (report.comments + report.system_messages, report.raw, report.publish) == (
        messages,
        raw,
        "UNGRADED",
    )


def test_the_real_case_in_the_manual(cli, shared):
    site = shared / "comments" / "stackexchange" / "beer-meta"
    status, out, _ = cli("audit", "ask-rate", site, "--grades", EXAMPLES / "beer-meta-grades.csv")
    assert status == 0
    assert "ASK_RATE_OK" in out and "52.9% (9 of 17)" in out and "Raw ask-rate    4.63%" in out
