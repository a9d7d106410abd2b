"""Comments.xml from a Stack Exchange dump, with the Users.xml beside it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from xml.parsers import expat

from onefact.harness.audit.ask_rate.corpus import BoardMember, Comment, Corpus, fold_handle
from onefact.support.errors import InputError
from onefact.support.tables import as_text
from onefact.support.tables.decoding import byte_blocks, text_blocks

_COMMUNITY_BOT = "-1"
_SHORTEST_PREFIX = 3
_PUNCTUATION = re.compile(r"[\W_]+")


def read_stack_exchange(path: Path) -> Corpus:
    rows = xml_rows(path)
    users = [file for file in path.parent.glob("*") if file.name.lower() in ("users.xml", "users.xml.gz")]
    names = {user.get("Id", ""): user.get("DisplayName", "") for file in users[:1] for user in xml_rows(file)}
    comments, system_messages = [], set()
    for row in rows:
        if "Id" not in row or "PostId" not in row:
            raise InputError(f"{path}: a row has no Id or PostId. Give the dump's Comments.xml.")
        if row.get("UserId") == _COMMUNITY_BOT:
            system_messages.add(row["Id"])
            continue
        name = names.get(row.get("UserId", "")) or row.get("UserDisplayName", "")
        author = row.get("UserId") or (name and f"removed user {name}")
        text, created = row.get("Text", ""), row.get("CreationDate", "")
        comments.append(Comment(row["Id"], text, author, name, thread_id=row["PostId"], created_at=created))
    return Corpus(comments, system_messages, _Directory(comments, names).resolve)


class _Directory:
    """People type a display name without its spaces, and often only the start of it."""

    def __init__(self, comments: Sequence[Comment], names: Mapping[str, str]) -> None:
        self._in_thread: dict[str, dict[BoardMember, str]] = defaultdict(dict)
        self._by_name: dict[str, list[BoardMember]] = defaultdict(list)
        for comment in comments:
            if comment.author_name:
                member = BoardMember(comment.author, fold_handle(comment.author_name))
                self._in_thread[comment.thread_id][member] = _letters(member.handle)
        for author, name in names.items():
            self._by_name[_letters(fold_handle(name))].append(BoardMember(author, fold_handle(name)))

    def resolve(self, comment: Comment, handle: str) -> BoardMember | None:
        typed, present = _letters(handle), self._in_thread[comment.thread_id]
        exact = [member for member, name in present.items() if name == typed]
        begun = [
            member
            for member, name in present.items()
            if len(typed) >= _SHORTEST_PREFIX and name.startswith(typed) and member.author != comment.author
        ]
        candidates = exact or begun or self._by_name.get(typed, [])
        return candidates[0] if len(candidates) == 1 else None


def _letters(handle: str) -> str:
    return _PUNCTUATION.sub("", handle)


def xml_rows(path: Path) -> Iterator[dict[str, str]]:
    rows: list[dict[str, str]] = []

    def keep_row(tag: str, attributes: dict[str, str]) -> None:
        if tag == "row":
            rows.append({name: as_text(value) for name, value in attributes.items()})

    def refuse_entity(*_: object) -> None:
        raise InputError(f"{path} declares XML entities, which no Stack Exchange dump does. Remove them.")

    parser = expat.ParserCreate()
    parser.StartElementHandler = keep_row
    parser.EntityDeclHandler = refuse_entity
    try:
        for text in text_blocks(byte_blocks(path), str(path)):
            parser.Parse(text)
            yield from rows
            rows.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise InputError(f"{path} is not whole, valid XML ({error}). Unpack the dump again.") from None
    yield from rows
