"""The coarse rule: a comment with a question mark, and each @handle in it, with hints for its grader."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from onefact.harness.audit.ask_rate.corpus import BoardMember, Comment, Corpus, find_handles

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
        return (
            self._matches[index].lastgroup if index >= 0 and position < self._matches[index].end() else None
        )
