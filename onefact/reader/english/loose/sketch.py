"""What can be seen of a question without parsing it: what it asks for, and the phrases that it holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from onefact.linking import Sentence
from onefact.linking.words import ARTICLES, AUXILIARIES, FUNCTION_WORDS, PAST_AUXILIARIES, PREPOSITIONS
from onefact.reader.english import gates
from onefact.reader.english.chart import Chart
from onefact.reader.english.loose.asking import Asking, find_asking
from onefact.reader.english.loose.words import STOPPING
from onefact.reader.english.vocabulary import KIND_PHRASES, kind_named
from onefact.relations import Phrases, Sense, is_past

_SILENT = ARTICLES | AUXILIARIES


class Phrase(NamedTuple):
    """A phrase of the allowlist. Its closing preposition may stand elsewhere, or be left unsaid."""

    where: range
    words: tuple[str, ...]
    senses: tuple[Sense, ...]


@dataclass(frozen=True, slots=True)
class Sketch:
    chart: Chart
    asking: Asking
    past: bool
    phrases: list[Phrase]

    @property
    def sentence(self) -> Sentence:
        return self.chart.sentence

    @property
    def head(self) -> tuple[str, ...]:
        return tuple(self.sentence.words[position] for position in self.asking.head)


def sketch(sentence: Sentence, phrases: Phrases) -> Sketch | None:
    """None for a question that must not be ranked, whatever the facts."""
    chart = Chart(sentence, (), phrases, lambda _: True)
    if sentence.is_claim or gates.private_word(sentence) or _has_stopping_word(chart):
        return None
    if not (asking := find_asking(chart)):
        return None
    return Sketch(chart, asking, _is_past(chart, asking), list(_phrases(chart)))


def _has_stopping_word(chart: Chart) -> bool:
    words, capitals, position = chart.words, chart.sentence.capitals, 0
    while position < chart.size:
        if STOPPING.match(words, position):
            is_number = words[position] in ("no", "between") and words[position + 1][:1].isdigit()
            # A capital makes it part of a title, but NOT is only louder.
            in_title = position and capitals[position] and not _is_shouted(chart.sentence, position)
            if not is_number and not in_title:
                return True
        position = max(position + 1, KIND_PHRASES.skip(words, position))
    return False


def _is_shouted(sentence: Sentence, position: int) -> bool:
    return sentence.quote(position, position + 1).isupper()


def _is_past(chart: Chart, asking: Asking) -> bool:
    """The tense of the first verb after the question word, or else of the last before it."""
    after = range(asking.position + 1, chart.size)
    for position in (*after, *reversed(range(asking.position))):
        word = chart.words[position]
        if word in AUXILIARIES:
            return word in PAST_AUXILIARIES
        is_verb = position not in asking.phrase and not chart.sentence.capitals[position]
        if is_verb and is_past(word) and chart.words[position - 1] not in AUXILIARIES:
            return True
        if is_verb and position == asking.phrase.stop and word not in FUNCTION_WORDS:
            return False
    return False


def _phrases(chart: Chart) -> Iterator[Phrase]:
    words = chart.words
    closing = sorted(PREPOSITIONS.intersection(words) - {"by"} | {"of", "in"})
    if "by" in words:
        closing.append("by")
    for start in range(chart.size):
        if words[start] in _SILENT:
            continue
        said: tuple[str, ...] = (words[start],)
        node, position = chart.phrases.after(*said), start + 1
        while node:
            if not FUNCTION_WORDS.issuperset(said):
                endings = [(word,) for word in closing if _may_close(chart, start, position, word)]
                for ending in ((), *endings):
                    if (whole := node.after(*ending)) and (senses := _possible(whole.senses, chart)):
                        yield Phrase(range(start, position), said + ending, senses)
            while words[position] in _SILENT:
                position += 1
            node, said, position = node.after(words[position]), (*said, words[position]), position + 1


def _may_close(chart: Chart, start: int, end: int, preposition: str) -> bool:
    """Whether a preposition that does not follow the phrase may yet belong to it."""
    if chart.words[end - 1] in PREPOSITIONS or chart.words[end] == preposition:
        return False
    if preposition == "of":
        return not is_past(chart.words[end - 1])
    if preposition == "in" and chart.words[0] in ("where", "when"):
        return True
    fronted = any(
        chart.words[i : i + 2] in ([preposition, "which"], [preposition, "what"]) for i in range(start)
    )
    return fronted or preposition == "in" or chart.words[chart.size - 1] == preposition


def _possible(senses: list[Sense], chart: Chart) -> tuple[Sense, ...]:
    """The senses whose needed kind the question names. Locating ones are read apart."""
    return tuple(s for s in senses if not s.is_locating and (not s.needs or _names_any(chart, s.needs)))


def _names_any(chart: Chart, needs: tuple[str, ...]) -> bool:
    kinds = (kind_named((word,)) for word in chart.words[: chart.size])
    return any(word in needs for word in chart.words) or any(kind and kind.name in needs for kind in kinds)
