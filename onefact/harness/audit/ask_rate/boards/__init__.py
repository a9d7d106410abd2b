"""Reads each kind of export into a `Corpus`."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from onefact.harness.audit.ask_rate.boards.slack import read_slack
from onefact.harness.audit.ask_rate.boards.stack_exchange import read_stack_exchange
from onefact.harness.audit.ask_rate.boards.table import read_comment_table
from onefact.harness.audit.ask_rate.corpus import Corpus
from onefact.support.errors import InputError


def read_corpus(path: Path, columns: Mapping[str, str]) -> Corpus:
    if path.is_dir():
        path = next((file for file in path.iterdir() if file.name.lower() == "comments.xml"), path)
    name = path.name.lower()
    is_slack, is_xml = path.is_dir() or name.endswith(".zip"), name.endswith((".xml", ".xml.gz"))
    if not (is_slack or is_xml):
        corpus = read_comment_table(path, columns)
    elif columns:
        raise InputError(
            f"{path} is a Slack or Stack Exchange export, with fixed fields. Leave out --column."
        )
    else:
        corpus = read_slack(path) if is_slack else read_stack_exchange(path)
    if not corpus.comments and not corpus.system_messages:
        raise InputError(f"{path} holds no comments. Export it again.")
    uses = Counter(comment.id for comment in corpus.comments)
    if repeated := [repr(id_) for id_, count in uses.items() if count > 1]:
        raise InputError(
            f"{path}: comments share the id {', '.join(repeated[:10])}. "
            "Grades name comments by id, so give each its own."
        )
    return corpus
