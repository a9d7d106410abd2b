"""The words that name a relation: "was born in", "is the capital of", "directed"."""

from collections.abc import Iterator
from typing import NamedTuple

from onefact.linking.words import ARTICLES, AUXILIARIES, PAST_AUXILIARIES, PREPOSITIONS
from onefact.reader.english.chart import Chart, rule
from onefact.reader.english.syntax import Asked, Descriptor, Link, Thing, Year
from onefact.reader.english.vocabulary import ADVERBS, COPULAS, FINDS, NOW, OWNER_WORDS
from onefact.reader.english.years import in_year, year_at
from onefact.reader.logic.forms import Sort
from onefact.relations import Phrases, is_past

_UNSAID_PREPOSITIONS = {Sort.PLACE: ("in", "at", "into"), Sort.DATE: ("in", "on"), Sort.YEAR: ("in",)}
_SILENT = ARTICLES | ADVERBS


class Predicate(NamedTuple):
    """A phrase, or the start of one whose preposition stands elsewhere."""

    node: Phrases
    words: tuple[str, ...] = ()
    past: bool | None = None
    """None until a verb has shown the tense."""
    year: Year | None = None

    def then(self, *words: str) -> "Predicate | None":
        node = self.node.after(*words)
        return Predicate(node, self.words + words, self.past, self.year) if node else None

    def link(self, thing: Thing, *, holder_is_left: bool, past: bool | None = None) -> Link:
        past = self.past if past is None else past
        senses = tuple(self.node.senses)
        if holder_is_left and len(self.words) > 2 and senses[0].relation.answer == "place":
            thing = thing.given(
                tuple(Descriptor(w, (OWNER_WORDS[w].name,)) for w in self.words if w in OWNER_WORDS)
            )
        return Link(self.words, senses, thing, holder_is_left, bool(past), self.year)


class Helper(NamedTuple):
    """The helping verbs before the subject of an inverted question."""

    past: bool
    needs_verb: bool
    is_have: bool = False

    def past_with(self, verb: tuple[str, ...]) -> bool:
        """Whether the phrase speaks of the past, as "has X played for" does."""
        return self.past or (self.is_have and is_past(verb[0]))


@rule
def helper(chart: Chart, start: int) -> Iterator[tuple[int, Helper]]:
    end, past = _auxiliaries(chart, start)
    if past is not None:
        last = chart.words[end - 1]
        yield end, Helper(past, last in ("do", "does", "did"), last in ("has", "have"))


@rule
def be(chart: Chart, start: int) -> Iterator[tuple[int, bool]]:
    """A form of "be", and whether it speaks of the past."""
    if chart.words[start] in COPULAS:
        yield start + 1, bool(_auxiliaries(chart, start)[1])


@rule
def preposition(chart: Chart, start: int) -> Iterator[tuple[int, str]]:
    if chart.words[start] in PREPOSITIONS:
        yield start + 1, chart.words[start]


@rule
def measure(chart: Chart, start: int) -> Iterator[tuple[int, Predicate]]:
    """The words that ask for a quantity: "how high"."""
    if chart.words[start] == "how":
        yield from (
            (end, found) for end, found in walk(chart, start, Predicate(chart.phrases)) if found.node.senses
        )


def _auxiliaries(chart: Chart, start: int) -> tuple[int, bool | None]:
    """The end of any helping verbs here, and whether they speak of the past."""
    words, position = chart.words, start
    if (end := FINDS.skip(words, start)) > start:
        return end, False
    if words[start] == "can" and words[start + 1] == "be":
        return start + 2, False
    if words[start] in ("can", "should", "would") and words[start + 1] == "you":
        return start + 1, False
    while words[position] in AUXILIARIES or words[position] in ADVERBS:
        position += 1
    helping = AUXILIARIES.intersection(words[start:position])
    return (position, not PAST_AUXILIARIES.isdisjoint(helping)) if helping else (position, None)


@rule
def verb_start(chart: Chart, start: int) -> Iterator[tuple[int, Predicate]]:
    """Each beginning of a phrase that the words here spell out, the empty one first."""
    words = chart.words
    position, past = _auxiliaries(chart, start)
    predicate: Predicate | None = Predicate(chart.phrases, (), past)
    # "do" helps in most questions, but is the verb of "did the music for".
    if words[start] in ("did", "does", "do") and (doing := Predicate(chart.phrases, (), past).then("do")):
        yield from walk(chart, start + 1, doing)
    yield from walk(chart, position, predicate)


def walk(chart: Chart, position: int, predicate: Predicate | None) -> Iterator[tuple[int, Predicate]]:
    words = chart.words
    while predicate:
        yield position, predicate
        if not predicate.node.following:
            return
        while words[position] in _SILENT:
            position += 1
        if predicate.words[:1] == ("how",) and words[position : position + 2] in (
            ["are", "there"],
            ["are", "in"],
        ):
            position += 1
        if (end := NOW.skip(words, position)) > position:
            position, predicate = end, predicate._replace(past=False)
        if words[position - 1] in ("a", "an") and (year := year_at(chart, position)):
            position, predicate = year[0], predicate._replace(year=year[1])
        elif predicate.words and not _is_whole(predicate) and (year := in_year(chart, position)):
            # "had a hit in 2003 with"
            position, predicate = year[0], predicate._replace(year=year[1])
        if predicate.past is None and not predicate.words:
            predicate = predicate._replace(past=is_past(words[position]))
        predicate = predicate.then(words[position]) if chart.is_plain(position) else None
        position += 1


def _is_whole(predicate: Predicate) -> bool:
    """Whether the words are a phrase as they stand, or will be with the "in" that follows."""
    return any(one and one.node.senses for one in (predicate, predicate.then("in")))


@rule
def verb(chart: Chart, start: int) -> Iterator[tuple[int, Predicate]]:
    return ((end, predicate) for end, predicate in verb_start(chart, start) if predicate.node.senses)


@rule
def relation_noun(chart: Chart, start: int) -> Iterator[tuple[int, Predicate]]:
    """A noun that names a relation, without its "of": "capital", "place of birth"."""
    if chart.words[start] in AUXILIARIES:
        return
    for end, predicate in verb_start(chart, start):
        whole = predicate.then("of") if predicate.words and not is_past(predicate.words[-1]) else None
        if whole and whole.node.senses and not any(sense.is_locating for sense in whole.node.senses):
            yield end, whole._replace(past=None)


@rule
def verbs(chart: Chart, start: int) -> Iterator[tuple[int, tuple[Predicate, ...]]]:
    """One verb or several: "wrote, directed and starred in"."""
    for end, first in verb(chart, start):
        yield end, (first,)
        if chart.words[end] == "and" or "," in chart.gap(end):
            yield from ((last, (first, *more)) for last, more in verbs(chart, chart.skip(end, ("and",))))


def completed(begun: Predicate, fronted: str | None, asked: Asked) -> Predicate | None:
    """The whole phrase, with the preposition that was fronted or that "where" or "when" stands for."""
    if begun.words and begun.words[-1] in PREPOSITIONS and fronted in (None, begun.words[-1]):
        options = [begun]
    elif missing := (fronted,) if fronted else _UNSAID_PREPOSITIONS.get(asked.sort):
        options = list(filter(None, map(begun.then, missing)))
    else:
        # People leave it out: "Which city was X born?"
        is_participle = asked.noun and begun.words and is_past(begun.words[-1])
        options = list(filter(None, [begun, begun.then("in") if is_participle else None]))
    return next((verb for verb in options if verb.node.senses and verb.words != ("of",)), None)
