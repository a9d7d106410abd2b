"""A Slack export: users.json, and a folder for each channel with a file for each day."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import Any

from onefact.harness.audit.ask_rate.corpus import BoardMember, Comment, Corpus, find_handles
from onefact.support.errors import InputError
from onefact.support.tables import as_text, read_json, read_text
from onefact.support.tables.archives import zipped_json

_BY_MEMBERS = (None, "me_message", "thread_broadcast", "reply_broadcast", "file_share", "file_comment")
_WANTED = re.compile(r"(?:.*/)?(?:users|\d{4}-\d\d-\d\d)\.json")
_FILE_NOTICE = re.compile(r"<@[^<>]+> (?:uploaded|shared|commented on) [^<>]*<[^<>]*>(?: and commented)?:? ?")
_MARKUP = re.compile(r"<([@!#]?)([^<>|]*+)(?:\|([^<>]*+))?>")


def is_slack_export(path: Path) -> bool:
    """Whether it is a zip file, or a folder with days of messages that carry Slack's timestamps."""
    if not path.is_dir():
        return path.suffix.lower() == ".zip"
    return any('"ts"' in read_text(day) for day in path.rglob("*.json") if _WANTED.fullmatch(day.name))


def _export_files(path: Path) -> Iterator[tuple[PurePosixPath, list[dict[str, Any]]]]:
    """The users file and each channel's days, in order of name."""
    names = sorted(file.as_posix() for file in path.resolve().rglob("*.json") if _WANTED.fullmatch(file.name))
    for name, records in ((n, read_json(n)) for n in names) if path.is_dir() else zipped_json(path, _WANTED):
        if not isinstance(records, list) or not all(isinstance(record, dict) for record in records):
            raise InputError(f"{path}: {name!r} is not a list of objects, as Slack writes. Export it again.")
        yield PurePosixPath(name), records


def read_slack(path: Path) -> Corpus:
    handles: dict[str, str] = {}
    bots = {"USLACKBOT"}
    messages: list[Comment | None] = []
    ids: set[str] = set()
    for file, records in _export_files(path):
        if file.name == "users.json":
            handles |= {as_text(user.get("id")): _handle(user) for user in records}
            bots |= {as_text(user.get("id")) for user in records if user.get("is_bot")}
        else:
            messages += (_comment(message, file.parent.name) for message in records)
            ids |= {f"{file.parent.name}/{as_text(message.get('ts'))}" for message in records}
    if not messages:
        raise InputError(
            f"{path} holds none of Slack's CHANNEL/YYYY-MM-DD.json files. Unpack any other export first."
        )
    written = [comment for comment in messages if comment and comment.author not in bots]
    names = {comment.author: comment.author.casefold() for comment in written} | handles
    comments = [replace(c, body=_as_shown(c.body, names), author_name=names[c.author]) for c in written]
    members = {handle: BoardMember(author, handle) for author, handle in names.items()}
    return Corpus(comments, ids - {c.id for c in comments}, lambda _, handle: members.get(handle))


def _handle(user: Mapping[str, Any]) -> str:
    typed = "@" + "".join(as_text(user.get("name")).split())
    return next((handle for _, handle in find_handles(typed)), as_text(user.get("id")).casefold())


def _comment(message: Mapping[str, Any], channel: str) -> Comment | None:
    """None for a system message."""
    subtype, body = message.get("subtype"), as_text(message.get("text"))
    if subtype not in _BY_MEMBERS or message.get("bot_id"):
        return None
    # Older exports put a notice before the member's own words, of which there may be none.
    if subtype in ("file_share", "file_comment") and (notice := _FILE_NOTICE.match(body)):
        body = body[notice.end() :]
        if not body:
            return None
    on_file = message.get("comment")
    author = as_text((on_file if isinstance(on_file, dict) else message).get("user"))
    sent, thread = as_text(message.get("ts")), as_text(message.get("thread_ts"))
    thread_id = thread and f"{channel}/{thread}"
    return Comment(f"{channel}/{sent}", body, author, thread_id=thread_id, created_at=sent)


def _as_shown(body: str, names: Mapping[str, str]) -> str:
    def shown(markup: re.Match[str]) -> str:
        sign, target, label = markup.groups()
        if sign == "@":
            text = "@" + (names.get(target) or label or target)
        elif sign == "!":
            text = label if label and "^" in target else f"@{target}"
        elif sign == "#":
            text = f"#{label or target}"
        else:
            text = label if label and label in target else f"{label} ({target})" if label else target
        # A word that touches the markup is no part of the name.
        return text + " " * markup.string[markup.end() : markup.end() + 1].isalnum()

    return _MARKUP.sub(shown, body).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
