"""Follows a text from passage to passage: what it is about, and whom its pronouns and surnames mean."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from onefact.linking import Mention, Sentence
from onefact.linking.words import FUNCTION_WORDS, POSSESSIVE
from onefact.reader.discourse import references
from onefact.reader.discourse.documents import Passage
from onefact.reader.discourse.references import Anaphor
from onefact.reader.discourse.words import WORDS
from onefact.reader.logic.context import Context, Referent, Traits
from onefact.reader.logic.scenes import Phrase, Said, Scene
from onefact.sources import Candidate

_MAX_MODIFIERS = 3
_MAX_ALTERNATIVES = 3
_STALE_AGE = 3
_LONGEST_TITLE_LINE = 8
_SEXES = ("man", "woman")


class Discourse:
    def __init__(self) -> None:
        self._context = Context()
        self._topics: list[tuple[int, Phrase]] = []
        """Each with the depth of the passage that set it, outermost first."""
        self._placed: set[str] = set()
        """After "Paris, Texas", a bare "Paris" may not be the best-known one."""

    @property
    def _topic(self) -> Phrase:
        return self._topics[-1][1] if self._topics else Phrase()

    def scene(
        self,
        passage: Passage,
        sentence: Sentence,
        names: Sequence[Mention],
        traits: Mapping[tuple[Candidate, ...], Traits],
    ) -> Scene:
        while self._topics and self._topics[-1][0] > passage.depth - passage.is_heading:
            self._topics.pop()
        phrases = {}
        for one in names:
            is_sure = not one.respelt and one.span.text not in self._placed
            phrases[one.start] = Phrase(one.start, one.end, (_referent(one, traits),), is_sure, is_name=True)
        self._placed.update(_placed_elsewhere(sentence, phrases))
        anaphors = {one.start: one for one in references.anaphors_in(sentence, names, _MAX_MODIFIERS)}
        topic = self._topic
        latest = [one for one in self._context.referents[:1] if one.is_focus and one.candidates]
        if latest and latest[0].traits.categories & topic.first.traits.categories:
            topic = topic.or_else(Phrase(referents=tuple(latest)))
        return Scene(phrases, partial(self._refer, anaphors), topic)

    def _refer(
        self, anaphors: Mapping[int, Anaphor], position: int, spoken: Sequence[Referent]
    ) -> Phrase | None:
        if not (anaphor := anaphors.get(position)):
            return None
        topic = self._topic.first
        recent = [*(one._replace(age=-1) for one in spoken), *self._context.referents]
        known = references.distinct(
            [*recent, *([topic._replace(age=_STALE_AGE)] if topic.candidates else [])]
        )

        def rank(one: Referent) -> tuple[object, ...]:
            """The latest subject comes first, then the topic, then all else that was spoken of."""
            is_other = one.candidates != topic.candidates or not topic.candidates
            return (min(one.age, 1) if one.is_focus else 1, is_other, one.age) if anaphor.kind else (one.age,)

        fitting = sorted((one for one in known if anaphor.fits(one.traits)), key=rank)
        if not fitting:
            return Phrase(anaphor.start, anaphor.end) if anaphor.kind else None
        first, *others = fitting
        is_topic = first.candidates == topic.candidates != ()
        is_sure = not others or _stands_out(
            anaphor, first._replace(is_focus=first.is_focus or is_topic), others
        )
        if anaphor.kind in _SEXES and is_sure:
            first = first._replace(traits=first.traits._replace(kinds=first.traits.kinds | {anaphor.kind}))
        referents = (first, *others[: _MAX_ALTERNATIVES - 1]) if first.candidates else (first,)
        return Phrase(anaphor.start, anaphor.end, referents, is_sure and (is_topic or first.age < _STALE_AGE))

    def advance(self, passage: Passage, sentence: Sentence, scene: Scene, said: Said) -> None:
        spoken = list(said.spoken_of)
        topic = None if said.is_labelled or passage.is_cell else _topic_set_by(passage, sentence, scene)
        if topic is None and not self._topics and spoken and spoken[0].is_focus and spoken[0].key:
            topic = Phrase(referents=(spoken[0],))
        if topic is not None:
            self._topics = [one for one in self._topics if one[0] < passage.depth] + [(passage.depth, topic)]
            spoken[:0] = [one._replace(is_focus=True) for one in topic.referents[:1]]
        self._context = references.after(self._context, [one._replace(age=0) for one in spoken])


def _referent(name: Mention, traits: Mapping[tuple[Candidate, ...], Traits]) -> Referent:
    return Referent(name.candidates, name.span.key).with_traits(traits)


def _placed_elsewhere(sentence: Sentence, names: Mapping[int, Phrase]) -> Iterator[str]:
    """The towns that are named with their region, as one name or as the two that open a sentence."""
    for one in names.values():
        town, comma, _ = sentence.quote(one.start, one.end).partition(",")
        is_pair = one.start == 0 and one.end in names and "," in sentence.gap(one.end)
        if comma or (is_pair and "place" in names[one.end].first.traits.categories):
            yield town


def _stands_out(anaphor: Anaphor, first: Referent, others: Sequence[Referent]) -> bool:
    """A pronoun goes on with the subject, unless "a son" or "a sequel" has just been brought in."""
    recent = [one for one in others if one.age <= max(first.age, 0)]
    has_rival = any(not one.key or (one.is_focus and one.age <= first.age) for one in recent)
    if has_rival or not (anaphor.kind and first.is_focus):
        return False
    return anaphor.kind not in _SEXES or anaphor.kind in first.traits.kinds or not recent


def _topic_set_by(passage: Passage, sentence: Sentence, scene: Scene) -> Phrase | None:
    """What a heading, a line that is only a name, or "Facts about Peru:" turns to, if anything."""
    text = sentence.text.partition("(")[0]
    words = {at: word for at, word in enumerate(sentence.words) if sentence.bounds[at][0] < len(text)}
    names = [
        one
        for at, one in scene.names.items()
        if at in words and not _is_generic(sentence.words[at : one.end])
    ]
    known = [one for one in names if one.first.candidates]
    name = max(known, key=lambda one: one.first.candidates[0].sitelinks, default=None)
    rest = [word for at, word in words.items() if not (name and name.start <= at < name.end)]
    introduces = sentence.text.endswith(":")
    is_title = len(words) <= _LONGEST_TITLE_LINE and (not rest or not sentence.text.endswith((".", "?", "!")))
    if not (passage.is_heading or is_title or introduces) or (not name and _is_generic(rest)):
        return None
    if name is None or POSSESSIVE in rest:
        return Phrase()
    leads_to_name = introduces and len(names) == 1 and sentence.words[name.start - 1] in WORDS["about"]
    return name._replace(start=0, end=0, is_sure=name.is_sure and (_is_generic(rest) or leads_to_name))


def _is_generic(words: Sequence[str]) -> bool:
    return all(word in WORDS["headings"] or word in FUNCTION_WORDS or word.isdigit() for word in words)
