"""Rules written as patterns, such as "{asked} [has|had] {thing} as {relation_noun}".

| Element | Matches | Passed to the builder |
|---|---|---|
| `word`, `[a|b c]` | The word, or the longest of the choices | |
| `(a|b c)` | The same, if it is there | |
| `@list` in a choice | Any phrase of that list in phrasing.toml | |
| `<a|b c>` | As `[a|b c]` | The phrase |
| `{rule}`, `{rule?}` | A phrase of that rule; or, with `?`, also nothing | Its meaning, or None |
| `,` | A comma before the next word | |

A builder returns the meaning, or None to reject the match.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, TypeVar

from onefact.reader.english.chart import CHOICES_WITH, RULES, Chart
from onefact.reader.english.vocabulary import LISTS, PhraseTable

T = TypeVar("T")
Builder = TypeVar("Builder", bound=Callable[..., Any])
_Matcher = Callable[[Chart, int], Sequence[tuple[int, Any]]]

PATTERN_WORDS: set[str] = set()
"""Every word that any pattern spells out."""

_ELEMENT = re.compile(r"\{[^}]*\}|\[[^]]*\]|\([^)]*\)|<[^>]*>|\S+")


class _Node:
    """Patterns that begin alike share nodes, so their beginning is matched once."""

    __slots__ = ("builders", "by_word", "children", "needs", "others")

    def __init__(self, needs: int) -> None:
        self.builders: list[Callable[..., Any]] = []
        self.children: dict[str, _Node] = {}
        self.by_word: dict[str, list[_Edge]] = {}
        """The elements that must begin with a given word."""
        self.others: list[_Edge] = []
        self.needs = needs
        """The choices, as bits, that every pattern through this node requires further on."""

    def child(self, element: str, needs: int) -> "_Node":
        if element in self.children:
            self.children[element].needs &= needs
            return self.children[element]
        node = self.children[element] = _Node(needs)
        edge = _matcher(element), element[0] in "{<", node
        first_words = _first_words(element)
        for word in first_words:
            self.by_word.setdefault(word, []).append(edge)
        if not first_words:
            self.others.append(edge)
        return node

    def walk(self, chart: Chart, position: int, parts: tuple[Any, ...], found: list[tuple[int, Any]]) -> None:
        for build in self.builders:
            chart.spend()
            if (meaning := build(chart, *parts)) is not None:
                found.append((position, meaning))
        worded = self.by_word.get(chart.words[position])
        for match, is_passed, child in worded + self.others if worded else self.others:
            if not child.needs & chart.lacking:
                for end, part in match(chart, position):
                    child.walk(chart, end, (*parts, part) if is_passed else parts, found)


_Edge = tuple[_Matcher, bool, _Node]


class Rule(Generic[T]):
    """A kind of phrase, defined by patterns. Patterns refer to it as `{name}`."""

    def __init__(self, name: str) -> None:
        self._root = _Node(0)
        RULES[name] = self

    def pattern(self, *patterns: str) -> Callable[[Builder], Builder]:
        """Decorates a builder, which takes the chart and the parts of any of these patterns."""

        def add(build: Builder) -> Builder:
            for pattern in patterns:
                node, elements = self._root, _ELEMENT.findall(pattern)
                bits = list(map(_bit, elements))
                for index, element in enumerate(elements):
                    node = node.child(element, reduce(or_, bits[index:]))
                node.builders.append(build)
            return build

        return add

    def means(self, pattern: str, meaning: T) -> None:
        self.pattern(pattern)(lambda _: meaning)

    def __call__(self, chart: Chart, start: int) -> list[tuple[int, T]]:
        found = chart.memo.get((self, start))
        if found is None:
            found = chart.memo[self, start] = []
            if start <= chart.size:
                self._root.walk(chart, start, (), found)
            if found:
                chart.furthest = max(chart.furthest, found[-1][0])
        return found


def _first_words(element: str) -> set[str]:
    """The words with one of which the element must begin; none if it is a rule, a comma or optional."""
    return set() if element[0] in "{(," else {choice.split()[0] for choice in _choices(element)}


@cache
def _bit(element: str) -> int:
    """A bit that stands for a required choice, so that a pattern is not tried on a sentence that lacks it."""
    words = _first_words(element)
    bit = 1 << _bit.cache_info().currsize if words else 0
    for word in words:
        CHOICES_WITH[word] = CHOICES_WITH.get(word, 0) | bit
    return bit


def _matcher(element: str) -> _Matcher:
    if element == ",":
        return lambda chart, start: ((start, None),) if "," in chart.gap(start) else ()
    if element[0] == "{":
        name = element.strip("{?}")
        if "?" in element:
            return lambda chart, start: [(start, None), *RULES[name](chart, start)]
        # A rule that is defined later is looked up when it is used.
        return RULES.get(name) or (lambda chart, start: RULES[name](chart, start))
    table = PhraseTable((phrase, phrase) for phrase in _choices(element))
    PATTERN_WORDS.update(table.words)
    first_words, is_optional = table.by_first_word, element[0] == "("

    def match(chart: Chart, start: int) -> Sequence[tuple[int, Any]]:
        if chart.words[start] in first_words and (found := table.match(chart.words, start)):
            return (found,)
        return ((start, None),) if is_optional else ()

    return match


def _choices(element: str) -> Iterator[str]:
    for choice in element.strip("[]()<>").split("|"):
        yield from LISTS[choice[1:]] if choice[0] == "@" else [choice]
