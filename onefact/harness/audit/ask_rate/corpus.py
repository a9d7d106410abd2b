"""A board's comments, in the same shape whatever exported them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass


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
class Member:
    author: str
    handle: str


@dataclass(frozen=True, slots=True)
class Corpus:
    comments: list[Comment]
    system_messages: set[str]
    """The ids of the messages that no member wrote."""
    resolve: Callable[[Comment, str], Member | None]
    """The member whom a folded handle means in that comment."""
    notes: Sequence[str] = ()
