"""Comments in JSON, JSON Lines or CSV, GitHub's among them."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from onefact.harness.audit.ask_rate.corpus import Comment, Corpus, Member
from onefact.harness.audit.ask_rate.handles import fold_handle
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, as_text, choose_columns, read_table

_COLUMNS = (
    Column("id", ("comment_id",), required=True),
    Column("body", ("text", "comment", "content", "message"), required=True),
    Column("author", ("user", "user.login", "username")),
    Column("parent_id", ("in_reply_to_id", "reply_to")),
    Column("thread_id", ("issue_url", "pull_request_url", "thread", "post_id")),
    Column("created_at", ("timestamp", "created", "date")),
)
# GitHub's command line names a comment's issue only in its link.
_LINK = Column("url")
_NO_ID = ("", "0", "null", "none", "nan", "na")


def read_comment_table(path: Path, columns: Mapping[str, str]) -> Corpus:
    comments, system_messages = [], 0
    for row in read_table(path, [*choose_columns(_COLUMNS, columns), _LINK]):
        name, is_bot = _author(row)
        if is_bot:
            system_messages += 1
        elif not row.text("id"):
            raise InputError(f"{row.where}: the comment has no id. Give it one.")
        else:
            comments.append(_comment(row, name))
    ids = {comment.id for comment in comments}
    comments = [
        replace(comment, parent_id="")
        if comment.parent_id.lower() in _NO_ID and comment.parent_id not in ids
        else comment
        for comment in comments
    ]
    members = {c.author: Member(c.author, c.author) for c in comments if c.author}
    return Corpus(comments, system_messages, lambda _, handle: members.get(handle))


def _comment(row: Row, author_name: str) -> Comment:
    issue, in_issue, _ = as_text(row.values.get("url")).partition("#issuecomment-")
    return Comment(
        id=row.identifier("id"),
        body=row.text("body"),
        author=fold_handle(author_name),
        author_name=author_name,
        parent_id=row.identifier("parent_id"),
        thread_id=row.identifier("thread_id") or (issue if in_issue else ""),
        created_at=row.text("created_at"),
    )


def _author(row: Row) -> tuple[str, bool]:
    user = row.values.get("author")
    if not isinstance(user, dict):
        user = {"login": row.identifier("author")}
    name = as_text(user.get("login") or user.get("username") or user.get("name"))
    return name, name.endswith("[bot]") or user.get("type") == "Bot" or user.get("is_bot") is True
