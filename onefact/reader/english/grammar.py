"""Parses a whole question: an opening, a shape, an ending, and no word left over."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from msgspec.structs import replace

from onefact.allowlists import Allowlist
from onefact.linking import Mention, Sentence, read_sentence
from onefact.linking.words import ARTICLES, AUXILIARIES, MODALS, PREPOSITIONS, QUESTION_WORDS
from onefact.model import Property, PropertyId
from onefact.reader.english import follow_ups, gates
from onefact.reader.english.answers import claims_of
from onefact.reader.english.chart import Chart, TooManyReadings
from onefact.reader.english.descriptions import MAX_UNKNOWN_WORDS, could_be_class
from onefact.reader.english.focus import checkable, focused
from onefact.reader.english.meaning import reading_of
from onefact.reader.english.openings import Opening, opening
from onefact.reader.english.patterns import PATTERN_WORDS, Rule
from onefact.reader.english.shapes import clause, statement
from onefact.reader.english.syntax import Asked, Assertion, Clause, Comparison, Link, Neighbour, Thing, Tree
from onefact.reader.english.things import dated, things
from onefact.reader.english.vocabulary import (
    CLOSINGS,
    DEMONYMS,
    KIN_NOUNS,
    LISTS,
    LITERAL_WORDS,
    NOW,
    head_kind,
    is_kind_word,
    is_number_word,
)
from onefact.reader.english.years import period
from onefact.reader.logic.context import Context
from onefact.reader.logic.kinds import WORKS
from onefact.reader.logic.readings import Proposal
from onefact.relations import index_phrases, is_past, stem
from onefact.sources import Candidate, NameKind, Span

_GRAMMATICAL = ARTICLES | AUXILIARIES | PREPOSITIONS | QUESTION_WORDS
_MAX_REMEMBERED_WORDS = 50_000


class Grammar:
    """The rules, with the phrases of one allowlist and source."""

    def __init__(self, allowlist: Allowlist, properties: Mapping[PropertyId, Property]) -> None:
        self._phrases = index_phrases(allowlist, properties)
        listed = (word for phrases in LISTS.values() for phrase in phrases for word in phrase.split())
        words, stems = (
            {*PATTERN_WORDS, *listed, *DEMONYMS.words, *KIN_NOUNS.words, *LITERAL_WORDS, *_GRAMMATICAL},
            self._phrases.stems(),
        )

        @lru_cache(maxsize=_MAX_REMEMBERED_WORDS)
        def knows(word: str) -> bool:
            is_number = word[:1].isdigit() or is_number_word(word)
            return word in words or is_number or is_kind_word(word) or stem(word) in stems

        self._knows = knows
        self.plain_question = lru_cache(None)(self._plain_question)

    def unreadable(self, sentence: Sentence, *, reads_years: bool = True) -> list[int]:
        """The positions of words that no rule has or the policy bars: only a name could hold them."""
        words, knows = sentence.words, self._knows
        if not reads_years and (barred := gates.plain_years(sentence)):
            return barred
        strange = [
            position
            for position, capital in enumerate(sentence.capitals)
            if not (capital or knows(words[position]) or sentence.is_quoted(position))
        ]
        stopping = [position for position in strange if not could_be_class(sentence, position)]
        return stopping or (strange if sentence.cased and len(strange) > MAX_UNKNOWN_WORDS else [])

    def propose(
        self,
        sentence: Sentence,
        mentions: Sequence[Mention],
        context: Context,
        *,
        reads_years: bool,
        answer: tuple[Sentence, Sequence[Mention]] | None = None,
    ) -> Proposal:
        """The sentence's readings; with someone's `answer`, the claims that it makes under each of them."""
        if refusal := gates.second_sentence(sentence, mentions):
            return Proposal(refusal=gates.private_word(sentence) or refusal)
        chart = self.chart(sentence, mentions, context)
        try:
            trees, swapped = list(_trees(chart)), list(follow_ups.swapped(chart))
        except TooManyReadings:
            return Proposal(refusal=gates.message("too_many_readings"))
        built = (reading_of(tree, negated=sentence.is_negated) for tree in trees)
        readings = list(
            {(reading.query, reading.subject.salience): reading for reading in (*built, *swapped)}.values()
        )
        subjects = [reading.subject for reading in readings]
        titles = [mention for mention in subjects if mention.is_prominent and mention.end - mention.start > 1]
        if refusal := gates.private_word(sentence, titles):
            return Proposal(refusal=refusal)
        if not any(mention.candidates or mention.marked for mention in subjects):
            refusal = gates.unparsed(chart, mentions, reads_years=reads_years)
        if answer is None:
            return Proposal(readings, refusal)
        try:
            readings = list(claims_of(trees, self.chart(*answer, Context()), negated=sentence.is_negated))
        except TooManyReadings:
            readings = []
        unclaimed = None if readings else gates.message("bad_answer", words=answer[0].text)
        return Proposal(readings, refusal or unclaimed)

    def _plain_question(self, text: str) -> Asked | None:
        """The tree of a question about X; None if the allowlist lacks its relation."""
        sentence = read_sentence(text)
        at = sentence.words.index("x")
        name = Mention(at, at + 1, Span("x", "X"), True, (Candidate("Q1", 1, NameKind.LABEL),))
        trees = (tree for tree in _trees(self.chart(sentence, [name], Context())) if isinstance(tree, Asked))
        return next((tree for tree in trees if tree.link and tree.link.thing.mention is name), None)

    def chart(self, sentence: Sentence, mentions: Sequence[Mention], context: Context) -> Chart:
        return Chart(sentence, mentions, self._phrases, self._knows, context)


def _trees(chart: Chart) -> Iterator[Tree]:
    sentence = chart.sentence
    may_state = sentence.is_claim or _is_doubted_statement(sentence)
    for start, opened in (one for first in follow_ups.starts(chart) for one in opening(chart, first)):
        shapes = [
            *clause(chart, start),
            *(statement(chart, start) if may_state else ()),
            *follow_ups.fragment(chart, start),
        ]
        for position, built in shapes:
            chart.found_relation |= not isinstance(built, Clause) or bool(built.links or built.asked.claims)
            for end, tree in (
                _ended(chart, position, built.asked, built.links)
                if isinstance(built, Clause)
                else [(position, built)]
            ):
                chart.furthest = max(chart.furthest, end)
                is_last = follow_ups.is_end(chart, CLOSINGS.skip(chart.words, NOW.skip(chart.words, end)))
                if (
                    is_last
                    and (whole := _with_opening(tree, opened))
                    and (_is_claim(whole) or not sentence.is_claim)
                ):
                    yield whole


def _is_doubted_statement(sentence: Sentence) -> bool:
    """With a question mark and no question word, a statement asks whether it is true."""
    first, *rest = sentence.words
    is_statement = first not in MODALS and QUESTION_WORDS.isdisjoint(sentence.words)
    return (
        sentence.text.endswith("?")
        and is_statement
        and any(one in AUXILIARIES or is_past(one) for one in rest)
    )


def _is_claim(tree: Tree) -> bool:
    return isinstance(tree, Assertion) or (isinstance(tree, Comparison) and tree.polar)


def _with_opening(tree: Tree, opened: Opening) -> Tree | None:
    if isinstance(tree, Assertion) and opened == Opening():
        return checkable(tree)
    if not isinstance(tree, Asked):
        return tree if opened == Opening() else None
    asked = focused(
        replace(tree, claims=tree.claims + opened.about_answer, besides=tree.besides + opened.besides)
    )
    if not asked or not asked.link or (opened.year and asked.link.year):
        return None
    thing, year = asked.link.thing.given(opened.about_subject), opened.year or asked.link.year
    is_overloaded = asked.neighbour and (year or asked.claims or asked.besides or asked.many or thing.claims)
    return (
        None
        if is_overloaded or (asked.unit and asked.many)
        else replace(asked, link=replace(asked.link, thing=thing, year=year))
    )


def _ended(chart: Chart, start: int, asked: Asked, links: tuple[Link, ...]) -> Iterator[tuple[int, Asked]]:
    """The clause as it is, and with a following "in 1975", "in feet", "before X" or "alongside X"."""
    for end, dated_links in dated(chart, start, links) if links else [(start, ())]:
        yield end, asked.given(*dated_links)
    for end, ending in _ending(chart, start):
        if isinstance(ending, str):
            yield end, replace(asked.given(*links), unit=ending)
        elif links and not asked.neighbour:
            yield end, replace(asked.given(*links), neighbour=ending)
    is_of_works = asked.noun and (kind := head_kind(asked.noun.words)) and kind.category in WORKS
    if links and is_of_works and chart.words[start] != "in" and (made := period(chart, start)):
        yield made[0], replace(asked.given(*links), claims=(*asked.given(*links).claims, made[1]))
    if links and not links[0].holder_is_left and chart.words[start] in LISTS["company"]:
        for end, companions in things(chart, start + 1):
            chart.spend()
            first = [link for link in links if link.thing is links[0].thing]
            yield from _ended(
                chart,
                end,
                asked,
                (*links, *(replace(link, thing=one) for link in first for one in companions)),
            )


_ending = Rule[str | Neighbour]("ending")
_ending.pattern("in {unit}")(lambda _, unit: unit)


@_ending.pattern("(right|just|immediately|directly) <before|after|prior to> {name}")
def _neighbour(_: Chart, order: str, thing: Thing) -> Neighbour | None:
    return None if thing.claims else Neighbour(thing, later=order == "after")
