"""A board's comments and members, whatever exported them, and the pairs that the coarse rule finds."""

import re
import unicodedata
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

_LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*+"
# "..." and "--" are punctuation, so only underscores may repeat.
_MENTION = regex.compile(rf"[@＠]_*+({_LETTERS}(?:(?:_*+[.-]?_*+){_LETTERS})*+)")
_QUESTION_MARK = re.compile("[?？؟]")
_PASSAGE = re.compile(
    r"""
      (?P<code> ```(?s:.*?)(?:```|\Z) | `[^`\n]++` | <code>(?s:.*?)(?:</code>|\Z)
              | (?<=\n\n)(?:(?:\ {4}|\t).*+\n?)++ )
    | (?P<url> (?:https?://|www\.)[^\s<>"]*[^\s<>"?.,!)] )
    | (?P<email> (?<=[^\W_])@[\w-]++(?:\.[\w-]++)++ )
    | (?P<quotation> \[quote[=\]](?s:.*?)(?:\[/quote]|\Z)
                   | ^\ {0,3}>.*+ | "[^"\n]*+" | „[^„“”]*+[“”] | “[^“”]*+” | «[^«»]*+» | 「[^「」]*+」 )
    """,
    re.VERBOSE | re.MULTILINE,
)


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


@dataclass(frozen=True, slots=True, eq=False)
class Pair:
    comment: Comment
    addressee: str
    author: str | None
    """The addressee as `Comment.author` would give them; None when no member matches."""
    spellings: frozenset[str]
    hints: tuple[str, ...]

    @property
    def person(self) -> tuple[str, str | None]:
        return self.addressee, self.author


def find_pairs(corpus: Corpus) -> list[Pair]:
    """Each @handle in a comment that has a question mark, with hints for its grader."""
    return [pair for comment in corpus.comments for pair in _pairs_in(comment, corpus)]


def _pairs_in(comment: Comment, corpus: Corpus) -> Iterator[Pair]:
    marks = [mark.start() for mark in _QUESTION_MARK.finditer(comment.body)]
    if not marks:
        return
    mentions: dict[str, list[tuple[int, str]]] = defaultdict(list)
    members: dict[str, BoardMember] = {}
    for position, handle in find_handles(comment.body):
        if member := corpus.resolve(comment, handle):
            members[member.handle] = member
        mentions[member.handle if member else handle].append((position, handle))
    if not mentions:
        return
    passages = Passages(comment.body)
    mark_hints = passages.hints("question_mark", marks)
    for addressee, places in mentions.items():
        author = members[addressee].author if addressee in members else None
        hints = mark_hints + passages.hints("mention", (position for position, _ in places))
        if author == comment.author:
            hints.append("self_mention")
        yield Pair(comment, addressee, author, frozenset(handle for _, handle in places), tuple(hints))


class Passages:
    """The code, URLs, e-mail addresses and quotations in one comment."""

    def __init__(self, body: str) -> None:
        self._matches = list(_PASSAGE.finditer(body))
        self._starts = [match.start() for match in self._matches]

    def hints(self, sign: str, positions: Iterable[int]) -> list[str]:
        """Names the passages that hold the sign, unless it also stands in the author's own prose."""
        kinds = {self._kind_at(position) for position in positions}
        return [] if None in kinds else sorted(f"{sign}_in_{kind}" for kind in kinds)

    def _kind_at(self, position: int) -> str | None:
        index = bisect_right(self._starts, position) - 1
        is_inside = index >= 0 and position < self._matches[index].end()
        return self._matches[index].lastgroup if is_inside else None
