"""One question as the grammar sees it, with the phrases already found in it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce, wraps
from itertools import islice
from operator import or_
from typing import Any, TypeVar

from onefact.linking import Mention, Sentence
from onefact.reader.logic.context import Context
from onefact.relations import Phrases

T = TypeVar("T")

RULES: dict[str, Callable[["Chart", int], list[tuple[int, Any]]]] = {}
"""Every rule by name. A rule gives the end and meaning of each of its phrases that start at a position."""

CHOICES_WITH: dict[str, int] = {}
"""For each word, the patterns' required choices that can begin with it, as bits."""

END = "<end>"
_QUOTED = "<quoted>"
_MAX_PHRASES = 3000
_MAX_DEPTH = 10


class TooManyReadings(Exception):
    """The question can be cut up in so many ways that trying them all would take too long."""


class Chart:
    def __init__(
        self,
        sentence: Sentence,
        mentions: Sequence[Mention],
        phrases: Phrases,
        knows: Callable[[str], bool],
        context: Context,
    ) -> None:
        self.sentence = sentence
        self.context = context
        self.phrases = phrases
        self.knows = knows
        self.size = len(sentence.words)
        # Rules look a few words ahead without checking for the end.
        self.words = sentence.words + [END] * 4
        for start, end in sentence.quotations:
            first = start + (self.words[start] == "the" and end - start > 1)
            self.words[first:end] = [_QUOTED] * (end - first)
        self.lacking = ~reduce(or_, [CHOICES_WITH.get(word, 0) for word in self.words])
        self.mentions_at: dict[int, list[Mention]] = {}
        for mention in mentions:
            self.mentions_at.setdefault(mention.start, []).append(mention)
        self.last_mention = max(self.mentions_at, default=-1)
        self.memo: dict[tuple[Any, ...], list[Any]] = {}
        self.budget = _MAX_PHRASES
        self.depth = 0
        self.furthest = 0
        self.found_relation = False

    def gap(self, position: int) -> str:
        return self.sentence.gap(position) if position <= self.size else ""

    def is_plain(self, position: int) -> bool:
        """Whether there is a word here, outside quotation marks."""
        return self.words[position] not in (END, _QUOTED)

    def names_relation(self, position: int) -> bool:
        """Whether the word is a whole phrase, alone or with "of"."""
        nodes = (self.phrases.after(self.words[position], *rest) for rest in ((), ("of",)))
        return any(node and node.senses for node in nodes)

    def skip(self, position: int, words: Iterable[str]) -> int:
        return position + (self.words[position] in words)

    def descend(self) -> None:
        """Enter a nested phrase. The limit keeps a long run of them within Python's stack."""
        self.depth += 1
        if self.depth > _MAX_DEPTH:
            raise TooManyReadings

    def spend(self, phrases: int = 1) -> None:
        self.budget -= phrases
        if self.budget < 0:
            raise TooManyReadings


def rule(
    find: Callable[[Chart, int], Iterator[tuple[int, T]]],
) -> Callable[[Chart, int], list[tuple[int, T]]]:
    """Make a rule of a function, for phrases that a pattern cannot describe. Its results are remembered."""

    @wraps(find)
    def remembered(chart: Chart, start: int) -> list[tuple[int, T]]:
        found = chart.memo.get((find, start))
        if found is None:
            found = chart.memo[find, start] = []
            if start <= chart.size:
                found += islice(find(chart, start), chart.budget + 1)
            if found:
                chart.spend(len(found))
                chart.furthest = max(chart.furthest, found[-1][0])
        return found

    RULES[find.__name__] = remembered
    return remembered
