"""Boards that come in several files, or nested as GitHub and Discourse export them."""

import json

import pytest

from onefact.harness.audit import audit_ask_rate
from onefact.harness.audit.ask_rate.boards import read_corpus
from onefact.support.errors import InputError

ISSUE = "https://example.org/o/r/issues/7"
GH = [
    {"id": f"IC_{n}", "author": {"login": login}, "body": body, "createdAt": f"2024-01-0{n}T09:00:00Z"}
    | {"url": f"{ISSUE}#issuecomment-{n}", "reactionGroups": []}
    for n, (login, body) in enumerate(
        [("bo", "@Ann why?"), ("github-actions", "@bo stale?"), ("ann", "So.")], 1
    )
]
GITHUB = {
    "view": {"title": "Crash", "labels": [{"id": "L", "name": "bug"}], "body": "It fails.", "comments": GH},
    "list": [{"number": 7, "comments": GH}, {"number": 8, "comments": []}],
    "nodes": {"data": {"repository": {"issues": {"nodes": [{"comments": {"totalCount": 3, "nodes": GH}}]}}}},
    "edges": {"data": {"repository": {"issue": {"comments": {"edges": [{"node": node} for node in GH]}}}}},
}


def post(number, username, cooked, **fields):
    place = {"id": 100 + number, "topic_id": 9, "post_number": number, "post_type": 1}
    return place | {"username": username, "cooked": cooked, "created_at": f"2024-01-0{number}"} | fields


POSTS = [
    post(1, "bo", '<p><a class="mention" href="/u/ann">@Ann</a> is it A &amp; B?</p>'),
    post(2, "cy", '<p><a class="mention" href="/u/bo">@bo</a> see <a href="/search?q=x">this</a></p>'),
    post(3, "Ann", "<aside class='quote'><blockquote>\n<p>Why?</p>\n</blockquote></aside>\n<p>@bo Yes.</p>"),
    post(4, "cy", "<p>@bo closed?</p>", post_type=3),
    post(5, "system", "<p>@bo solved?</p>"),
]
DISCOURSE = {
    "topic": {"id": 9, "tags": ["a"], "post_stream": {"posts": POSTS, "stream": [101, 102]}, "details": {}},
    "latest": {"latest_posts": POSTS[::-1]},
    "explorer": {"success": True, "columns": [*POSTS[0]], "rows": [[*post.values()] for post in POSTS]},
}


@pytest.fixture
def saved(tmp_path):
    def save(content, name="page-1.json"):
        (tmp_path / "board").mkdir(exist_ok=True)
        (tmp_path / "board" / name).write_text(json.dumps(content))
        return tmp_path / "board" / name

    return save


@pytest.mark.parametrize("form", GITHUB)
def test_github_comments_are_found_inside_their_issues(saved, graded, form):
    report = audit_ask_rate(saved(GITHUB[form]), grades=graded(("IC_1", "ann", "DIRECTED")))
    assert (report.raw, report.comments, report.system_messages, report.answer_rate.rate) == (1, 2, 1, 1)


def test_an_issue_with_its_id_and_body_opens_its_thread(saved):
    issue = {"id": "I_7", "body": "@ann is this yours?", "url": ISSUE, "comments": GH}
    found = [(comment.id, comment.thread_id) for comment in read_corpus([saved(issue)], {}).comments]
    assert found == [("I_7", ISSUE), ("IC_1", ISSUE), ("IC_3", ISSUE)]


@pytest.mark.parametrize("form", DISCOURSE)
def test_discourse_posts_are_read_as_shown(saved, graded, form):
    path = saved(DISCOURSE[form])
    report = audit_ask_rate(path, grades=graded((101, "ann", "DIRECTED")))
    assert (report.raw, report.comments, report.system_messages, report.answer_rate.rate) == (2, 3, 2, 1)
    assert report.hints == {"question_mark_in_quotation": 1}
    assert "@Ann is it A & B?" in [comment.body for comment in read_corpus([path], {}).comments]


def test_discourse_raw_text_is_preferred(saved):
    raw = '[quote="bo, post:1, topic:9"]\nWhy?\n[/quote]\n@bo Yes.'
    report = audit_ask_rate(saved([post(1, "ann", "<p>Other.</p>", raw=raw)]))
    assert (report.raw, report.hints) == (1, {"question_mark_in_quotation": 1})


def test_overlapping_files_and_their_folder_count_each_comment_once(cli, saved):
    first, second = saved(POSTS[:4], "2024-01-01.json"), saved(POSTS[2:], "2024-01-02.json")
    (first.parent / "notes.md").write_text("Exported on Monday.")
    for paths in ([first, second], [first.parent]):
        status, out, _ = cli("audit", "ask-rate", *paths, "--json")
        assert (status, json.loads(out)["comments"], json.loads(out)["system_messages"]) == (0, 3, 2)


def test_an_edited_comment_takes_the_text_of_the_last_page(saved):
    saved([post(1, "bo", "old")], "page-2.json")
    folder = saved([post(1, "bo", "new")], "page-10.json").parent
    assert [comment.body for comment in read_corpus([folder], {}).comments] == ["new"]


def test_files_that_each_number_from_one_are_not_merged(saved):
    with pytest.raises(InputError, match="different comments share the id '101'"):
        audit_ask_rate([saved([post(1, "bo", "Hi")]), saved([post(1, "cy", "Hi")], "other.json")])


def test_a_folder_with_no_tables_is_named(tmp_path):
    with pytest.raises(InputError, match="holds no JSON, CSV"):
        audit_ask_rate(tmp_path)


@pytest.mark.parametrize(
    ("body", "content", "status"),
    [
        ("@ann why?", "", 2),
        ("@ann why?", "comment_id,addressee,label\n", 2),
        ("Hello.", "", 2),
        ("Hello.", "comment_id,addressee,label\n", 0),
    ],
)
def test_grades_with_no_rows_are_refused_unless_there_is_nothing_to_grade(
    cli, board, tmp_path, body, content, status
):
    (tmp_path / "grades.csv").write_text(content)
    given, _, err = cli("audit", "ask-rate", board(body), "--grades", tmp_path / "grades.csv")
    assert (given, "holds no grades" in err) == (status, status == 2)
