"""Builds a reading from one name and one proposed step, with some of the question's claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from onefact.allowlists import Allowlist
from onefact.linking import Mention, Sentence
from onefact.model import Property, PropertyId
from onefact.reader import forms
from onefact.reader.english.focus import focused
from onefact.reader.english.loose.names import overlap, precedes_phrase, span
from onefact.reader.english.loose.sketch import Phrase, Sketch, sketch
from onefact.reader.english.meaning import Reading
from onefact.reader.english.syntax import Asked, Assertion, Claim, Claims, Descriptor, Link, Thing, Year
from onefact.relations import ENCLOSING, Phrases, Sense, index_phrases

WITHIN = "within"
"""The step that stands for all the relations that say where a thing is."""

_INSIDE, _NEUTRAL = "in", "with"


def step_name(property_id: PropertyId, *, forward: bool) -> str:
    """A step as the models know it: "P57", or "^P57" from the value to the subject."""
    return property_id if forward else f"^{property_id}"


@dataclass(frozen=True, slots=True, eq=False)
class Guess:
    sketch: Sketch
    name: Mention
    step: str
    link: Link
    phrase: Phrase | None
    """The allowlist's phrase for the step, if the question has one."""

    @property
    def noun(self) -> Descriptor | None:
        """The kind of thing asked for, unless those words name the relation."""
        asking = self.sketch.asking
        head = asking.head
        names_relation = self.phrase and overlap(self.phrase.where, head) and asking.is_complement
        if not head or asking.is_kind_of or names_relation or overlap(head, span(self.name)):
            return None
        return Descriptor(self.sketch.sentence.quote(head.start, head.stop), self.sketch.head)

    def reading(
        self, subject: Claims = (), answer: Claims = (), year: Year | None = None, *, typed: bool = True
    ) -> Reading | None:
        """None if the step cannot give the sort of value asked for, or a list is asked for."""
        link = replace(self.link, thing=Thing(self.name, subject), year=year)
        asked = focused(Asked(self.sketch.asking.sort, (link, *answer), self.noun if typed else None))
        if not (asked and asked.link) or asked.link.thing.mention is not self.name or asked.many:
            return None
        return Reading(asked).build()

    def test(self, claim: Claim) -> forms.Test:
        """The claim as a test of one item."""
        query = Reading(Assertion(Thing(self.name), (claim,))).build().query
        assert isinstance(query, forms.Holds)
        return query.tests[0]


class Guesser:
    """Makes sketches and guesses with the relations of one allowlist."""

    def __init__(self, allowlist: Allowlist, properties: Mapping[PropertyId, Property]) -> None:
        self._phrases = index_phrases(allowlist, properties)
        self._unsaid = _unsaid(self._phrases)
        self.steps = frozenset(self._unsaid)

    def sketch(self, sentence: Sentence) -> Sketch | None:
        return sketch(sentence, self._phrases)

    def guess(self, sketch: Sketch, name: Mention, step: str) -> Guess | None:
        """None if the question has a phrase for the relation that runs the other way."""
        links = [(phrase, said_link(sketch, name, phrase)) for phrase in phrases_beside(sketch, name)]
        saying = [(phrase, link) for phrase, link in links if step in link_steps(link)]
        if saying:
            phrase, link = max(saying, key=lambda pair: (len(pair[0].where), -_distance(name, pair[0])))
            return Guess(sketch, name, step, link, phrase)
        if any(sense.relation.id == step.lstrip("^") for _, link in links for sense in link.senses):
            return None
        word, senses = self._unsaid[step]
        link = Link((word,), senses, Thing(name), step.startswith("^"), sketch.past)
        return Guess(sketch, name, step, link, None)


def _unsaid(phrases: Phrases) -> dict[str, tuple[str, tuple[Sense, ...]]]:
    """For each step that the allowlist admits, the word and senses that stand in for a missing phrase."""
    senses = list(_senses(phrases))
    # Who was born in a town was born in its country too, but a town's neighbour is not its country's.
    lifting = {
        s.relation.id for last, s in senses if last == _INSIDE and s.left_is_subject and not s.is_locating
    }
    found = {}
    for relation, nouns in {sense.relation.id: (sense.relation, sense.nouns) for _, sense in senses}.values():
        plain: tuple[Sense, ...] = (Sense(relation, True, (), nouns=nouns),)
        if relation.direction == "both":
            found[step_name(relation.id, forward=False)] = _NEUTRAL, plain
        if relation.id in lifting or relation.id not in ENCLOSING:
            found[relation.id] = _INSIDE if relation.id in lifting else _NEUTRAL, plain
    inside = phrases.after(_INSIDE) or Phrases()
    if locating := tuple(sense for sense in inside.senses if sense.is_locating and sense.left_is_subject):
        found[WITHIN] = _INSIDE, locating
    return found


def phrases_beside(sketch: Sketch, name: Mention) -> list[Phrase]:
    """The phrases outside the name that are no part of a longer one."""
    outside = [phrase for phrase in sketch.phrases if not overlap(phrase.where, span(name))]
    return [phrase for phrase in outside if not any(_holds(other.where, phrase.where) for other in outside)]


def _holds(longer: range, part: range) -> bool:
    return longer != part and longer.start <= part.start and part.stop <= longer.stop


def said_link(sketch: Sketch, name: Mention, phrase: Phrase) -> Link:
    return Link(
        phrase.words, phrase.senses, Thing(name), not precedes_phrase(sketch, name, phrase), sketch.past
    )


def link_steps(link: Link) -> Sequence[str]:
    return [step_name(sense.relation.id, forward=link.holder_is_value(sense)) for sense in link.senses]


def _distance(name: Mention, phrase: Phrase) -> int:
    return max(name.start - phrase.where.stop, phrase.where.start - name.end)


def _senses(node: Phrases, last: str = "") -> Iterator[tuple[str, Sense]]:
    """Every sense in the trie, with the stem of its phrase's last word."""
    yield from ((last, sense) for sense in node.senses)
    for word, following in node.following.items():
        yield from _senses(following, word)
