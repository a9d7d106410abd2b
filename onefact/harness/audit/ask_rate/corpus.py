"""A board's comments, members and handles, in the same shape whatever exported them."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import regex

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
# "..." and "--" are punctuation, so only underscores may repeat.
_MENTION = regex.compile(rf"[@＠]_*+({_LETTERS}(?:(?:_*+[.-]?_*+){_LETTERS})*+)")


@dataclass(frozen=True, slots=True)
class Comment:
    id: str
    body: str
    author: str = ""
    """Tells members apart; on some boards it is an id, not a name."""
    author_name: str = ""
    parent_id: str = ""
    thread_id: str = ""
    created_at: str = ""


@dataclass(frozen=True, slots=True)
class BoardMember:
    author: str
    handle: str


@dataclass(frozen=True, slots=True)
class Corpus:
    comments: list[Comment]
    system_messages: set[str]
    """The ids of the messages that no member wrote."""
    resolve: Callable[[Comment, str], BoardMember | None]
    """The member whom a folded handle means in that comment."""
    notes: Sequence[str] = ()


def find_handles(body: str) -> Iterator[tuple[int, str]]:
    """Each handle, folded, with the position of its @."""
    for match in _MENTION.finditer(body):
        yield match.start(), fold_handle(match[1])


def fold_handle(name: str) -> str:
    """Also turns a member's name into the handle that would be typed for it."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split()).lstrip("@").strip("_.-")
