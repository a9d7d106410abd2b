"""Reads a line such as "Capital: Lima" as a claim about the topic, and a table's "Peru | Capital: Lima"."""

from onefact.reader.english.predicates import Predicate
from onefact.reader.english.prose.predicates import INTRANSITIVE, Predicates
from onefact.reader.english.prose.tags import Tag
from onefact.reader.english.prose.words import LABELS, WORDS
from onefact.reader.logic.scenes import Phrase
from onefact.relations import is_gerund, is_past, stem

_LONGEST_LABEL = 4
_DOUBTING = WORDS["onward"] | WORDS["throughout"] | WORDS["limiting"]


class Labels(Predicates):
    def read(self) -> bool:
        """Reads the line, and says whether it has a label."""
        chart = self.chart
        colon = next((at for at in range(1, chart.size) if ":" in chart.gap(at)), 0)
        start = next((at for at in range(1, colon) if "|" in chart.gap(at)), 0)
        if not 0 < colon - start <= _LONGEST_LABEL:
            return bool(start)
        typed = " ".join(word for word in chart.words[start:colon] if word != "s")
        label, owner = LABELS.get(typed, typed).split(), self._owner(start)
        note = next((at for at in range(colon + 1, chart.size) if "(" in chart.gap(at)), chart.size)
        doubts = (
            at
            for at in range(colon, note)
            if chart.words[at] in _DOUBTING and not chart.sentence.capitals[at]
        )
        self.limit = next(doubts, chart.size)
        if not label:
            self.descriptors(owner, colon, min(note, self.limit))
            return True
        # A note may limit the value: "La Paz (seat of government)".
        is_bare = self.limit == chart.size and (note == chart.size or chart.words[note][:1].isdigit())
        return (
            self._noun(label, owner, colon, is_sure=is_bare)
            or self._verb(label, owner, colon, is_sure=is_bare)
            or bool(start)
        )

    def _owner(self, end: int) -> Phrase:
        if not end:
            return self.topic
        name = self.scene.names.get(0) or self.scene.names.get(1)
        return Phrase(referents=name.referents) if name and self.past_bracket(name.end) == end else Phrase()

    def _noun(self, label: list[str], owner: Phrase, start: int, *, is_sure: bool) -> bool:
        noun = Predicate(self.chart.phrases, past=False).then(*label, *(() if label[-1] == "of" else ("of",)))
        if not (noun and noun.node.senses) or is_past(label[0]) or is_gerund(label[0]):
            return False
        self.values(start, [noun], (owner,), is_sure=is_sure, holder_is_left=False)
        return True

    def _verb(self, label: list[str], owner: Phrase, position: int, *, is_sure: bool) -> bool:
        """Reads "Born: 14 March 1879, Ulm", which leaves out its prepositions."""
        verb = Predicate(self.chart.phrases).then(*label)
        placed = verb and (verb.then("in") if is_past(label[-1]) else verb)
        if not (placed and placed.node.senses):
            return False
        is_sure |= stem(label[0]) in INTRANSITIVE
        while (end := self.values(position, [placed], (owner,), is_sure=is_sure)[0]) > position:
            position = self.past_bracket(end)
            position += self.tags[position] is Tag.PREPOSITION
            is_sure &= stem(label[0]) in INTRANSITIVE
        return True
