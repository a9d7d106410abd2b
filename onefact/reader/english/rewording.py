"""Puts a question's own names and descriptions into a plain question that is said to mean the same.

The grammar reads the plain one, so the result is an ordinary form, which meets every check of the executor.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from msgspec.structs import replace

from onefact.linking import Mention
from onefact.linking.words import AUXILIARIES, PAST_AUXILIARIES, QUESTION_WORDS
from onefact.reader.english.asking import asked
from onefact.reader.english.chart import Chart
from onefact.reader.english.focus import LITERALS, checkable, focused
from onefact.reader.english.meaning import reading_of
from onefact.reader.english.syntax import Asked, Assertion, Claim, Descriptor, Link, Many, OtherName, Thing
from onefact.reader.english.things import thing
from onefact.reader.english.vocabulary import head_kind, kind_named
from onefact.reader.english.years import year_at
from onefact.reader.logic.forms import Sort
from onefact.reader.logic.readings import Addition, Rewording

_MAX_OTHER_NAMES, _MAX_LEAD = 3, 6


class Parts:
    """The phrases of a question that the grammar reads, although it cannot read the whole."""

    def __init__(self, chart: Chart, names: Sequence[Mention]) -> None:
        self._chart, self._names = chart, names
        starts = {at for one in names for at in range(max(one.start - _MAX_LEAD, 0), one.start + 1)}
        phrases = [(range(at, end), one) for at in sorted(starts) for end, one in thing(chart, at)]
        self._phrases = [(words, one) for words, one in phrases if not _has_verb(one.claims)]
        self.subjects = {range(one.start, one.end): Thing(one) for one in names}
        """Each name by its words; and the longest phrase that leads on from one: "the author of Emma"."""
        nested = [(words, one) for words, one in self._phrases if _leads_on(one, names)]
        self.subjects.update(sorted(nested, key=lambda pair: len(pair[0]))[-1:])

    def rewordings(
        self, plain: Asked, subject: range, offered: range, *, lists: bool
    ) -> Iterator[list[Rewording]]:
        """First the plain question alone and with the longest description; then with each other addition."""
        assert plain.link
        link = replace(plain.link, thing=self.subjects[subject], past=self._tense(plain.link))
        bare = _Draft(replace(plain, link=link), frozenset(subject))
        if offered:
            site = replace(link, within=link.within or link.is_site)
            claim = checkable(Assertion(self.subjects[offered], (site,)))
            yield [Rewording(reading_of(claim), frozenset((*subject, *offered)))] if claim else []
            return
        described = list(self._described(bare, subject))
        yield _built([bare, *described[-1:]], lists)
        kinds = [one for draft in (bare, *described[-1:]) for one in self._with_kind(draft)]
        ties = self._tied(next(self._with_kind(bare), bare))
        yield _built([*described[:-1], *kinds, *ties], lists)

    def _tense(self, link: Link) -> bool | None:
        """That of the question's helping verbs, if they agree and the relation changes."""
        tenses = {
            word in PAST_AUXILIARIES for word in self._chart.words if word in AUXILIARIES - {"has", "have"}
        }
        changes = any(sense.relation.time != "fixed" for sense in link.senses)
        return tenses.pop() if len(tenses) == 1 and changes else link.past

    def _described(self, bare: "_Draft", subject: range) -> Iterator["_Draft"]:
        """The longest description before the name, the longest after it, and the longest of all."""
        named = self.subjects[subject]
        own = [(words, one) for words, one in self._phrases if one.mention is named.mention and one.claims]
        own = [(words, one) for words, one in own if not (one.via or named.via or self._asks(words))]
        groups = [
            [one for one in own if one[0].stop == subject.stop],
            [one for one in own if one[0].start >= subject.start - 1],
            own,
        ]
        longest = dict(max(group, key=lambda pair: len(pair[0])) for group in groups if group)
        for words in sorted(longest, key=len):
            yield bare.about(longest[words]).adding(words, Addition.DESCRIPTION)

    def _asks(self, words: range) -> bool:
        """Whether the words follow "which", and so describe the answer."""
        return any(words.start in noun for noun, _ in self._askings[-1:])

    @cached_property
    def _askings(self) -> list[tuple[frozenset[int], Asked]]:
        """The phrases for the answer: its kind alone, and with its longest description."""
        starts = [at for at, word in enumerate(self._chart.words) if word in QUESTION_WORDS]
        found = [(range(at, end), one) for at in starts for end, one in asked(self._chart, at)]
        if years := [pair for pair in found if pair[1].sort is Sort.YEAR]:
            return [(frozenset(years[0][0]), years[0][1])]
        nouns = [(words, one, one.noun) for words, one in found if one.noun and not _has_verb(one.claims)]
        nouns = [row for row in nouns if head_kind(row[2].words)] or nouns[:1]
        if not nouns:
            return []
        words, whole, noun = max(nouns, key=lambda row: (len(row[2].words), len(row[0])))
        head = next(
            (noun.words[at:] for at in range(len(noun.words)) if kind_named(noun.words[at:])), noun.words
        )
        bare = replace(whole, noun=Descriptor(" ".join(head), head), claims=())
        alone = frozenset(at for at in words if self._chart.words[at] in head)
        return [(alone, bare), (frozenset(words), whole)]

    def _wider_place(self, link: Link) -> list[tuple[frozenset[int], Asked]]:
        """A country of birth is asked for with no "which", and a town will not do for it."""
        kinds = [(at, kind_named((word,))) for at, word in enumerate(self._chart.sentence.words)]
        wide = [(at, kind.name) for at, kind in kinds if kind and kind.whole and link.is_site]
        is_place = link.senses[0].relation.answer == "place"
        return [(frozenset([at]), Asked(noun=Descriptor(noun, (noun,)))) for at, noun in wide[:is_place]]

    def _with_kind(self, draft: "_Draft") -> Iterator["_Draft"]:
        tree = draft.tree
        assert tree.link
        is_literal = tree.link.senses[0].relation.answer in LITERALS
        for words, asking in self._askings or self._wider_place(tree.link):
            kind = head_kind(asking.noun.words) if asking.noun else None
            is_place = kind is not None and kind.category == "place"
            if asking.sort is Sort.YEAR and tree.sort is Sort.DATE:
                yield draft._replace(tree=replace(tree, sort=Sort.YEAR)).adding(words, Addition.KIND)
            elif not is_literal and asking.noun and draft.read.isdisjoint(words):
                link = replace(tree.link, within=tree.link.within or (is_place and tree.link.is_site))
                typed = focused(replace(asking, claims=(link, *asking.claims))) or replace(asking, link=link)
                yield draft._replace(tree=typed).adding(words, Addition.KIND, *[Addition.PLACE] * is_place)

    def _tied(self, draft: "_Draft") -> Iterator["_Draft"]:
        """With each year or other name, said of the subject, of the answer, or as a second subject."""
        link, chart = draft.tree.link, self._chart
        assert link
        others = [one for some in chart.mentions_at.values() for one in some if one.candidates and one.plain]
        others = [one for one in others if draft.read.isdisjoint(range(one.start, one.end))]
        names = [
            one
            for one in others
            if (one.marked or one in self._names) and not any(o.covers(one) for o in others)
        ]
        for name in names[:_MAX_OTHER_NAMES]:
            words, other = range(name.start, name.end), Thing(name)
            yield draft.about(link.thing.given((OtherName(other),))).adding(words, Addition.NAME)
            for claim in (OtherName(other), replace(link, thing=other)):
                yield draft._replace(tree=draft.tree.given(claim)).adding(words, Addition.NAME)
        years = [
            (at, found) for at in range(chart.size) if at not in draft.read and (found := year_at(chart, at))
        ]
        for at, (end, year) in years[:1]:
            yield draft.about(link.thing.given((year,))).adding(range(at, end), Addition.YEAR)
            yield draft._replace(tree=draft.tree.given(year)).adding(range(at, end), Addition.YEAR)


class _Draft(NamedTuple):
    tree: Asked
    read: frozenset[int]
    adds: frozenset[Addition] = frozenset()

    def about(self, subject: Thing) -> "_Draft":
        assert self.tree.link
        return self._replace(tree=replace(self.tree, link=replace(self.tree.link, thing=subject)))

    def adding(self, words: Iterable[int], *additions: Addition) -> "_Draft":
        return _Draft(self.tree, self.read.union(words), self.adds.union(additions))


def _built(drafts: Sequence[_Draft], lists: bool) -> list[Rewording]:
    """A list, where one is allowed, comes after the single value that it would stand in for."""
    return [
        Rewording(reading_of(tree), draft.read, draft.adds)
        for draft in drafts
        for tree in (
            draft.tree,
            *([replace(draft.tree, many=Many())] if lists and not draft.tree.many else ()),
        )
    ]


def _has_verb(claims: Sequence[Claim]) -> bool:
    return any(isinstance(claim, Link) for claim in claims)


def _leads_on(phrase: Thing, names: Sequence[Mention]) -> bool:
    inner = phrase.via.link.thing if phrase.via and phrase.via.link else None
    return inner is not None and not inner.via and inner.mention in names
