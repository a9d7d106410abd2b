"""Parses a whole question: an opening, a shape, an ending, and no word left over."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from onefact.allowlists import Allowlist
from onefact.linking import Mention, Sentence
from onefact.linking.words import ARTICLES, AUXILIARIES, PREPOSITIONS, QUESTION_WORDS
from onefact.model import Property, PropertyId
from onefact.reader.english import gates
from onefact.reader.english.chart import Chart, TooManyReadings
from onefact.reader.english.descriptions import MAX_UNKNOWN_WORDS, could_be_class
from onefact.reader.english.meaning import Reading, interpret
from onefact.reader.english.messages import Message, message
from onefact.reader.english.openings import opening
from onefact.reader.english.patterns import PATTERN_WORDS
from onefact.reader.english.shapes import clause
from onefact.reader.english.syntax import Asked, Link
from onefact.reader.english.things import dated, things
from onefact.reader.english.vocabulary import CLOSINGS, DEMONYMS, LISTS, NOW, is_kind_word
from onefact.relations import index_phrases, stem

_GRAMMATICAL = ARTICLES | AUXILIARIES | PREPOSITIONS | QUESTION_WORDS
_MAX_REMEMBERED_WORDS = 50_000


class Parsed(NamedTuple):
    readings: list[Reading]
    refusal: Message | None
    """Why the question is declined, if its words alone show that. A corrected name may still rescue it."""


class Grammar:
    """The rules, with the phrases of one allowlist and source."""

    def __init__(self, allowlist: Allowlist, properties: Mapping[PropertyId, Property]) -> None:
        self._phrases = index_phrases(allowlist, properties)
        listed = (word for phrases in LISTS.values() for phrase in phrases for word in phrase.split())
        words, stems = {*PATTERN_WORDS, *listed, *DEMONYMS.words, *_GRAMMATICAL}, self._phrases.stems()

        @lru_cache(maxsize=_MAX_REMEMBERED_WORDS)
        def knows(word: str) -> bool:
            return word in words or word[:1].isdigit() or is_kind_word(word) or stem(word) in stems

        self._knows = knows

    def unreadable(self, sentence: Sentence) -> list[int]:
        """The positions of words that no rule has, so that only a name could account for them."""
        words, knows = sentence.words, self._knows
        strange = [
            position
            for position, capital in enumerate(sentence.capitals)
            if not (capital or knows(words[position]) or sentence.is_quoted(position))
        ]
        stopping = [position for position in strange if not could_be_class(sentence, position)]
        return stopping or (strange if sentence.cased and len(strange) > MAX_UNKNOWN_WORDS else [])

    def parse(self, sentence: Sentence, mentions: Sequence[Mention], *, reads_years: bool) -> Parsed:
        if refusal := gates.second_sentence(sentence, mentions):
            return Parsed([], gates.private_word(sentence) or refusal)
        chart = Chart(sentence, mentions, self._phrases, self._knows)
        try:
            readings = list({reading.query: reading for reading in _readings(chart)}.values())
        except TooManyReadings:
            return Parsed([], message("too_many_readings"))
        subjects = [reading.subject for reading in readings]
        titles = [mention for mention in subjects if mention.is_prominent and mention.end - mention.start > 1]
        if refusal := gates.private_word(sentence, titles):
            return Parsed([], refusal)
        if any(mention.candidates or mention.marked for mention in subjects):
            return Parsed(readings, None)
        return Parsed(readings, gates.unparsed(chart, mentions, reads_years=reads_years))


def _readings(chart: Chart) -> Iterator[Reading]:
    for start, opened in opening(chart, 0):
        for position, built in clause(chart, start):
            chart.found_relation |= bool(built.links or built.asked.claims)
            for end, asked in _ended(chart, position, built.asked, built.links):
                chart.furthest = max(chart.furthest, end)
                is_last = CLOSINGS.skip(chart.words, NOW.skip(chart.words, end)) == chart.size
                if is_last and (reading := interpret(asked, opened)):
                    yield reading


def _ended(chart: Chart, start: int, asked: Asked, links: tuple[Link, ...]) -> Iterator[tuple[int, Asked]]:
    """The clause as it is, and with a following "in 1975" or "alongside X"."""
    for end, dated_links in dated(chart, start, links) if links else [(start, ())]:
        yield end, asked.given(*dated_links)
    if links and not links[0].holder_is_left and chart.words[start] in LISTS["company"]:
        for end, companions in things(chart, start + 1):
            chart.spend()
            more = [
                replace(link, thing=one)
                for link in links
                if link.thing is links[0].thing
                for one in companions
            ]
            yield from _ended(chart, end, asked, (*links, *more))
