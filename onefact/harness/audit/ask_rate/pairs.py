"""The coarse rule: a comment with a question mark, and each @handle in it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from onefact.harness.audit.ask_rate.corpus import Comment, Corpus, Member
from onefact.harness.audit.ask_rate.handles import find_handles
from onefact.harness.audit.ask_rate.hints import Passages

_QUESTION_MARK = re.compile("[?？؟]")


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
    members: dict[str, Member] = {}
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
