"""Turns what a sentence says of its things into claims, with the same forms as `check` builds."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from onefact.linking import Mention
from onefact.linking.words import PREPOSITIONS
from onefact.reader.english.chart import Chart
from onefact.reader.english.focus import checkable
from onefact.reader.english.literals import literal
from onefact.reader.english.meaning import reading_of
from onefact.reader.english.predicates import Predicate
from onefact.reader.english.prose.tags import tagged
from onefact.reader.english.prose.words import FINITE, WORDS
from onefact.reader.english.syntax import Assertion, Claim, Link, Thing
from onefact.reader.english.vocabulary import LISTS, YEAR
from onefact.reader.logic.context import Referent, Traits
from onefact.reader.logic.forms import Holds
from onefact.reader.logic.scenes import Alternatives, Extent, Phrase, ProseClaim, Scene, Weight
from onefact.relations import Sense, is_gerund, is_past, singular
from onefact.sources import Span

_ARGUABLE_OF_TOWNS = ("P1082", "P2046", "P571")
_VALUES = {
    "person": {"person", "character"},
    "agent": {"person", "character", "organisation", "place"},
    "place": {"place"},
}


def _thing(referent: Referent) -> Thing:
    return Thing(Mention(0, 0, Span(referent.key, referent.traits.label), True, referent.candidates))


class Notebook:
    """The claims of one sentence, and the things that it has spoken of."""

    def __init__(self, chart: Chart, scene: Scene) -> None:
        self.chart, self.scene = chart, scene
        self.topic = scene.topic._replace(start=0, end=0, is_name=False)
        """What the text is about, as words that the sentence leaves unsaid."""
        self.tags = tagged(chart, scene)
        self.claims: list[Alternatives] = []
        self.spoken: list[Referent] = []

    def note(self, phrase: Phrase, *, is_subject: bool = False) -> None:
        self.spoken += [one._replace(is_focus=is_subject) for one in phrase.referents[:1]]

    def is_topic(self, referent: Referent) -> bool:
        return referent.candidates == self.topic.first.candidates != ()

    def describe(
        self,
        holder: Phrase,
        options: Sequence[tuple[Claim, Extent]],
        wording: str,
        weight: Weight,
        *,
        identifies: bool = False,
    ) -> None:
        """A kind or an origin, in any of several readings. No list of them is whole, so none is denied."""
        found = []
        for claim, at in options if holder.first.candidates else ():
            typed = self.chart.sentence.quote(*at)
            said = wording.format("{}", a="an" if typed[0] in "aeiouAEIOU" else "a", words=_escaped(typed))
            if query := _form(_thing(holder.first), claim):
                found.append(ProseClaim(query, holder.first, said, at, weight=weight, identifies=identifies))
        self.claims += [found] if found else []

    def relate(
        self,
        holder: Phrase,
        verb: Predicate,
        value: Phrase | Thing,
        *,
        is_sure: bool,
        holder_is_left: bool = True,
        identifies: bool = False,
    ) -> bool:
        """Claim that the two stand in the verb's relation, if things of their kinds can."""
        found = self._readings(holder, verb, value, is_sure=is_sure, holder_is_left=holder_is_left)
        # A source that has only the year still bears out that much of a date.
        for year in self._year_within(value) if found and isinstance(value, Thing) else ():
            found += self._readings(holder, verb, year, is_sure=False, holder_is_left=holder_is_left)
        self.claims += [[one._replace(identifies=identifies) for one in found]] if found else []
        return bool(found)

    def _year_within(self, date: Thing) -> list[Thing]:
        start, end = date.mention.start, date.mention.end
        has_month = any(word in LISTS["months"] for word in self.chart.words[start:end])
        return self.literals(end - 1, end) if has_month and YEAR.fullmatch(self.chart.words[end - 1]) else []

    def literals(self, start: int, limit: int) -> list[Thing]:
        """The longest dates or figures that begin here."""
        found = [(end, thing) for end, thing in literal(self.chart, start) if end <= limit]
        longest = max((end for end, _ in found), default=None)
        return [thing for end, thing in found if end == longest]

    def _readings(
        self, holder: Phrase, verb: Predicate, value: Phrase | Thing, *, is_sure: bool, holder_is_left: bool
    ) -> list[ProseClaim]:
        others: Sequence[Referent | None] = value.referents[:2] if isinstance(value, Phrase) else [None]
        pairs = [(one, other) for one in holder.referents for other in others]
        suited = [[s for s in verb.node.senses if _suits(s, *pair, holder_is_left)] for pair in pairs]
        is_settled = (holder.is_sure and any(suited[:1])) or (
            holder.is_either and sum(map(bool, suited)) == 1
        )
        is_sure &= is_settled and (isinstance(value, Thing) or value.is_sure)
        found: list[ProseClaim] = []
        for (one, other), senses in zip(pairs, suited, strict=True):
            if not (senses and one.candidates) or (other and other.candidates in ((), one.candidates)):
                continue
            link = verb.link(_thing(other) if other else cast(Thing, value), holder_is_left=holder_is_left)
            link = replace(link, past=verb.past, within=link.is_site)
            # A meaning that needs its kind named, as "from" needs a country, may support without it.
            named = tuple(sense for sense in senses if _has_needed_kind(sense, one, other))
            for some in dict.fromkeys(filter(None, (named, tuple(senses)))):
                may_deny = is_sure and not found and some == named and not _is_arguable(some, one)
                if claim := self._claim(holder, one, replace(link, senses=some), value, other):
                    found.append(claim._replace(is_sure=may_deny))
        return found

    def _claim(
        self, holder: Phrase, one: Referent, link: Link, value: Phrase | Thing, other: Referent | None
    ) -> ProseClaim | None:
        """A claim is about the thing that the text is about, so "Besson directed it" is about the film."""
        words = value.mention if isinstance(value, Thing) else value
        value_at, holder_at = ((each.start, each.end) if each.end else None for each in (words, holder))
        is_value = all(link.holder_is_value(sense) for sense in link.senses)
        is_new_name = holder.is_name and not self.is_topic(one)
        if other and holder_at and is_new_name and (is_value or self.is_topic(other)):
            query = _form(
                _thing(other), replace(link, thing=_thing(one), holder_is_left=not link.holder_is_left)
            )
            wording = _wording(link, _escaped(self.chart.sentence.quote(*holder_at)), "{}")
            return ProseClaim(query, other, wording, holder_at, value_at) if query else None
        if not (value_at and (query := _form(_thing(one), link))):
            return None
        said = (
            other.traits.label
            if other and not cast(Phrase, value).is_name
            else self.chart.sentence.quote(*value_at)
        )
        return ProseClaim(query, one, _wording(link, "{}", _escaped(said)), value_at, holder_at)


def _form(subject: Thing, claim: Claim) -> Holds | None:
    assertion = checkable(Assertion(subject, (claim,)))
    query = reading_of(assertion).query if assertion else None
    return query if isinstance(query, Holds) else None


def _suits(sense: Sense, holder: Referent, other: Referent | None, holder_is_left: bool) -> bool:
    is_holders = sense.left_is_subject == holder_is_left
    if (other is None) != (sense.relation.answer in ("date", "quantity")) or (
        other is None and not is_holders
    ):
        return False
    subject, value = (holder, other) if is_holders else (other, holder)
    owners = sense.subjects or sense.relation.subjects
    return _may_be(subject, owners) and _may_be(value, _VALUES.get(sense.relation.answer, ()))


def _may_be(referent: Referent | None, categories: Sequence[str] | set[str]) -> bool:
    known = (referent.traits if referent else Traits()).categories
    return not (known and categories) or not known.isdisjoint(categories)


def _has_needed_kind(sense: Sense, *referents: Referent | None) -> bool:
    return not sense.needs or any(one and not one.traits.kinds.isdisjoint(sense.needs) for one in referents)


def _is_arguable(senses: Sequence[Sense], subject: Referent) -> bool:
    """A city's population or area may be given for its whole region, and its founding for its charter."""
    is_town = "place" in subject.traits.categories and "country" not in subject.traits.kinds
    return is_town and any(sense.relation.id in _ARGUABLE_OF_TOWNS for sense in senses)


def _wording(link: Link, holder: str, other: str) -> str:
    """The claim as a plain sentence."""
    left, right = (holder, other) if link.holder_is_left else (other, holder)
    first, *rest = (FINITE.get(link.words[0], link.words[0]), *link.words[1:])
    is_over = link.past or (link.past is None and link.senses[0].relation.time == "fixed")
    be, phrase = "was" if is_over else "is", " ".join((first, *rest))
    if first == "how":
        return f"{left} is {right} {rest[-1]}."
    if rest[-1:] == ["of"] and not (is_past(first) or first in PREPOSITIONS):
        noun = " ".join(map(singular, link.words[:-1]))
        return (
            f"{left} {be} the {noun} of {right}."
            if link.holder_is_left
            else f"The {noun} of {right} {be} {left}."
        )
    is_passive = (link.is_passive or first == "set") and first not in WORDS["never_passive"]
    needs_be = is_passive or first in PREPOSITIONS or is_gerund(first) or first == "home"
    return f"{left} {be} {phrase} {right}." if needs_be else f"{left} {phrase} {right}."


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
