"""Comments in JSON, JSON Lines, CSV or a workbook, GitHub's and Discourse's among them."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from markdownify import MarkdownConverter

from onefact.harness.audit.ask_rate.boards.nested import comments_in
from onefact.harness.audit.ask_rate.corpus import BoardMember, Comment, Corpus, fold_handle
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, as_text, choose_columns, read_table
from onefact.support.tables.rows import MissingColumn

_COLUMNS = (
    Column("id", ("comment_id",), required=True),
    Column("body", ("text", "comment", "content", "message", "raw", "cooked"), required=True),
    Column("author", ("user", "user.login", "author.login", "username")),
    Column("parent_id", ("in_reply_to_id", "reply_to")),
    Column("thread_id", ("issue_url", "pull_request_url", "thread", "topic_id", "post_id")),
    Column("created_at", ("timestamp", "created", "date", "submitted_at")),
)
# GitHub's command line names a comment's issue only in its link.
_LINK = Column("url")
_ISSUE = re.compile(r".*(?=#issuecomment-)|.*/(?:issues|pull)/\d+$")
# GitHub's command line drops the "[bot]" from these.
_GITHUB_BOTS = ("github-actions", "dependabot")
_DISCOURSE = (Column("cooked"), Column("post_type"), Column("topic_id"))
_DISCOURSE_NOTICES = ("2", "3")  # the post types of a moderator's action and of a small action
_DISCOURSE_BOTS = ("system", "discobot")
# Code and quotations keep their marks, from which a grader's hints come.
_HTML = MarkdownConverter(
    convert=["code", "pre", "blockquote", "p", "div", "li", "br", "td", "th"],
    escape_underscores=False,
    escape_asterisks=False,
)
_NO_ID = ("", "0", "null", "none", "nan", "na")


def read_comment_tables(paths: Sequence[Path], columns: Mapping[str, str], named: Sequence[Path]) -> Corpus:
    skipped: list[str] = []
    comments, system_messages = [], set[str]()
    wanted = [*choose_columns(_COLUMNS, columns), _LINK, *_DISCOURSE]
    for row in (row for path in paths for row in _rows(path, wanted, None if path in named else skipped)):
        name, is_bot = _author(row)
        if is_bot or _is_discourse_notice(row, name):
            system_messages.add(row.identifier("id") or f"unnumbered {len(system_messages)}")
        elif not row.text("id"):
            raise InputError(f"{row.where}: the comment has no id. Give it one.")
        else:
            comments.append(_comment(row, name))
    no_parent = set(_NO_ID) - {comment.id.lower() for comment in comments}
    comments = [replace(c, parent_id="") if c.parent_id.lower() in no_parent else c for c in comments]
    members = {c.author: BoardMember(c.author, c.author) for c in comments if c.author}
    note = f"Files left out, as they hold no comments: {len(skipped):,}."
    notes = [f"{note} The first is {skipped[0]}"] if skipped else []
    return Corpus(comments, system_messages, lambda _, handle: members.get(handle), notes)


def _rows(path: Path, columns: Sequence[Column], skipped: list[str] | None) -> Iterator[Row]:
    """A backup's folder also holds JSON files of labels, milestones and its own state."""
    row = None
    try:
        for row in read_table(path, columns, unnest=comments_in):
            yield row
    except MissingColumn as error:
        if row or skipped is None or ".json" not in path.suffixes:
            raise
        skipped.append(str(error))


def _comment(row: Row, author_name: str) -> Comment:
    issue, body = _ISSUE.match(as_text(row.values.get("url"))), row.text("body")
    return Comment(
        id=row.identifier("id"),
        body=_HTML.convert(body).strip() if body == as_text(row.values.get("cooked")) else body,
        author=fold_handle(author_name),
        author_name=author_name,
        parent_id=row.identifier("parent_id"),
        thread_id=row.identifier("thread_id") or (issue[0] if issue else ""),
        created_at=row.text("created_at"),
    )


def _author(row: Row) -> tuple[str, bool]:
    user = row.values.get("author")
    if not isinstance(user, dict):
        user = {"login": row.identifier("author")}
    name = as_text(user.get("login") or user.get("username") or user.get("name"))
    is_named_as_bot = name.endswith("[bot]") or name in _GITHUB_BOTS
    return name, is_named_as_bot or user.get("type") == "Bot" or user.get("is_bot") is True


def _is_discourse_notice(row: Row, author: str) -> bool:
    is_notice = row.identifier("post_type") in _DISCOURSE_NOTICES or author in _DISCOURSE_BOTS
    return is_notice and "topic_id" in row.values
