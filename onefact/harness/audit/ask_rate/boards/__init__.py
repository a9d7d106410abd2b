"""Reads each kind of export into a `Corpus`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from onefact.harness.audit.ask_rate.boards.slack import is_slack_export, read_slack
from onefact.harness.audit.ask_rate.boards.stack_exchange import read_stack_exchange
from onefact.harness.audit.ask_rate.boards.table import read_comment_tables
from onefact.harness.audit.ask_rate.corpus import BoardMember, Comment, Corpus
from onefact.harness.audit.inputs import table_files
from onefact.support.errors import InputError


def read_corpus(paths: Sequence[Path], columns: Mapping[str, str]) -> Corpus:
    """One board, from any number of files and folders."""
    parts, tables = [], []
    for path in paths:
        if path.is_dir():
            path = next((file for file in path.iterdir() if file.name.lower() == "comments.xml"), path)
        is_xml = path.name.lower().endswith((".xml", ".xml.gz"))
        if not (is_xml or is_slack_export(path)):
            tables.append(path)
        elif columns:
            raise InputError(
                f"{path} is a Slack or Stack Exchange export, with fixed fields. Leave out --column."
            )
        else:
            parts.append(read_stack_exchange(path) if is_xml else read_slack(path))
    parts.append(read_comment_tables(table_files(tables, pattern="**/*"), columns, tables))
    name = ", ".join(map(str, paths))
    corpus = _merge(parts, name)
    if not corpus.comments and not corpus.system_messages:
        raise InputError(
            " ".join([f"{name or 'An empty list'} holds no comments. Export it again.", *corpus.notes])
        )
    return corpus


def _merge(parts: Sequence[Corpus], name: str) -> Corpus:
    """Keeps one of each comment. Of one that was edited between exports, the last text given stays."""
    comments: dict[str, Comment] = {}
    shared_ids: dict[str, None] = {}
    for comment in (comment for part in parts for comment in part.comments):
        if not _is_same(comments.get(comment.id, comment), comment):
            shared_ids[repr(comment.id)] = None
        comments[comment.id] = comment
    if shared_ids:
        raise InputError(
            f"{name}: different comments share the id {', '.join([*shared_ids][:10])}. "
            "Grades name comments by id, so give each its own."
        )

    def resolve(comment: Comment, handle: str) -> BoardMember | None:
        return next(filter(None, (part.resolve(comment, handle) for part in parts)), None)

    system_messages = {id_ for part in parts for id_ in part.system_messages}
    return Corpus([*comments.values()], system_messages, resolve, parts[-1].notes)


def _is_same(first: Comment, second: Comment) -> bool:
    posted_alike = (first.author, first.created_at) == (second.author, second.created_at)
    return posted_alike and (first.body == second.body or bool(first.author and first.created_at))
