"""The words of a sentence of prose, and which stretches of it are asserted."""

import re
from collections.abc import Iterator
from dataclasses import replace

from onefact.linking import Sentence, lookups, read_sentence
from onefact.linking.spans import NameLookup, span_of
from onefact.linking.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS
from onefact.reader.english.chart import Chart
from onefact.reader.english.vocabulary import PhraseTable
from onefact.reader.logic.kinds import WORKS
from onefact.reader.logic.scenes import Extent, Scene
from onefact.relations import is_gerund, is_past
from onefact.sources import Span
from onefact.support.data import data_beside

_DATA = data_beside(__file__, "words.toml")
EVENTS: dict[str, str] = _DATA.pop("events")
FINITE: dict[str, str] = _DATA.pop("finite")
LABELS: dict[str, str] = _DATA.pop("labels")
CATENATIVES = PhraseTable((phrase, None) for phrase in _DATA.pop("catenatives"))
WORDS = {name: frozenset(words.split()) for name, words in _DATA.items()}
ADVERBS = WORDS["adverbs"] | WORDS["loosening"]

_BREAK = re.compile(r"[;:—|]|\s[–-]+\s")
_MAX_FULL_NAME = 4
_LONGEST_LEAD = 4


def prose_sentence(text: str) -> Sentence:
    """In prose a capital marks a name even where there is no verb, as in "Capital: Lima"."""
    sentence = read_sentence(text)
    capitals = [sentence.text[start].isupper() for start, _ in sentence.bounds]
    if (capitals and sentence.words[0] in FUNCTION_WORDS | ADVERBS) or (
        any(capitals[1:2]) and is_gerund(sentence.words[0]) and "," not in sentence.gap(1)
    ):
        capitals[0] = sentence.is_quoted(0)
    return replace(sentence, capitals=capitals, cased=not text.islower(), is_claim=True)


def prose_lookups(sentence: Sentence) -> list[NameLookup]:
    """What is written as a name; and a full name without its middle ones, as a biography opens with it."""
    words, found = sentence.words, []
    for one in lookups(sentence):
        lower = [words[at] for at in range(one.start, one.end) if not sentence.capitals[at]]
        has_particles = (
            sentence.capitals[one.start]
            and sentence.capitals[one.end - 1]
            and WORDS["particles"].issuperset(lower)
        )
        has_tail = lower == [words[one.end - 1]] and lower[0] in WORDS["common_names"]
        opens = one.start == 0 and lower == words[:1] and is_gerund(words[0])
        if one.marked or opens or has_particles or has_tail or not sentence.cased:
            found.append(one._replace(marked=sentence.cased))
        # A title may open with a small word: "To Kill a Mockingbird is …".
        is_subject = one.start == 1 < one.end - 1 and not AUXILIARIES.isdisjoint(words[one.end : one.end + 1])
        if is_subject and words[0] in FUNCTION_WORDS - ARTICLES:
            found.append(NameLookup(0, one.end, span_of(sentence, 0, one.end), True, False))
        typed = one.span.text.split()
        if one.whole and one.start == 0 and 2 < len(typed) <= _MAX_FULL_NAME and all(map(str.istitle, typed)):
            short = Span(f"{words[0]} {words[one.end - 1]}", f"{typed[0]} {typed[-1]}")
            found.append(one._replace(span=short, whole=False))
    common = (
        at
        for at, word in enumerate(words)
        if word in WORDS["common_names"] and words[at - 1] in ("the", "of", "in", "from")
    )
    return found + [NameLookup(at, at + 1, span_of(sentence, at, at + 1), True, False) for at in common]


def closing_bracket(chart: Chart, start: int) -> int:
    return next((at for at in range(start + 1, chart.size) if ")" in chart.gap(at)), chart.size)


def asserted(chart: Chart, scene: Scene) -> Iterator[Extent]:
    """The clauses of a sentence, each cut short where it stops asserting."""
    words = chart.words
    ending = chart.gap(chart.size)
    is_question = "?" in (ending.partition('"')[2] if chart.sentence.is_quoted(chart.size - 1) else ending)
    if is_question or words[0] in WORDS["conditions"] or _is_set_in_a_work(chart, scene):
        return
    for start, end in _clauses(chart):
        plain = list(_outside_brackets(chart, start, end))
        if any(words[at] in WORDS["throughout"] or words[at] in ("if", "unless") for at in plain):
            continue
        stop = next((at for at in plain if _stops_asserting(chart, at)), end)
        yield start, stop
        # What a colon leads to is still believed or denied: "Many think this: …"
        if 0 < end - stop <= _LONGEST_LEAD and ":" in chart.gap(end):
            return


def _clauses(chart: Chart) -> Iterator[Extent]:
    start = 0
    for at in _outside_brackets(chart, 1, chart.size):
        is_range = chart.words[at][:1].isdigit() and chart.words[at - 1][:1].isdigit()
        is_list = ":" in chart.gap(at) and "has" in chart.words[max(start, at - _LONGEST_LEAD) : at]
        if (_BREAK.search(chart.gap(at)) and not (is_range or is_list)) or chart.words[at] in WORDS["breaks"]:
            yield start, at
            start = at
    yield start, chart.size


def _outside_brackets(chart: Chart, start: int, end: int) -> Iterator[int]:
    position = start
    while position < end:
        if "(" in chart.gap(position) and position:
            position = closing_bracket(chart, position)
        is_name = (
            0 < position < end
            and chart.sentence.capitals[position]
            and not _BREAK.search(chart.gap(position))
        )
        if position < end and not is_name:
            yield position
        position += 1


def _stops_asserting(chart: Chart, position: int) -> bool:
    word, before = chart.words[position], chart.words[position - 1]
    is_month = word == "may" and chart.sentence.capitals[position]
    is_reported = word == "that" and is_past(before)
    is_told = word in WORDS["tellings"] and before in WORDS["plots"]
    return (word in WORDS["onward"] and not is_month) or is_reported or is_told


def _is_set_in_a_work(chart: Chart, scene: Scene) -> bool:
    """Whether it opens as the telling of a plot does: "In the novel,", "In Ulysses,"."""
    if chart.words[0] not in ("in", "within"):
        return False
    opening = range(1, next((at for at in range(2, chart.size) if "," in chart.gap(at)), min(chart.size, 5)))
    names = [scene.names[at].first for at in opening if at in scene.names]
    is_work = any(one.traits.categories & WORKS and "place" not in one.traits.categories for one in names)
    return is_work or any(chart.words[at] in WORDS["plots"] or not chart.is_plain(at) for at in opening)
