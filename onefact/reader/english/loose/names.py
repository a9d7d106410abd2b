"""Which of a question's mentions are names, and how a name stands to a phrase."""

from collections.abc import Sequence

from onefact.linking import Mention
from onefact.linking.words import ARTICLES, FUNCTION_WORDS, POSSESSIVE, PREPOSITIONS
from onefact.reader.english.loose.sketch import Phrase, Sketch
from onefact.reader.english.loose.words import FILLERS
from onefact.reader.english.vocabulary import DEMONYMS, KIND_PHRASES
from onefact.relations import is_past

_MAX_SUBJECTS = 8
_OUTSHONE = 4
"""A longer name hides a part of itself that has under this many times its sitelinks."""


def span(mention: Mention) -> range:
    return range(mention.start, mention.end)


def overlap(one: range, other: range) -> bool:
    return one.start < other.stop and other.start < one.stop


def subjects(sketch: Sketch, mentions: Sequence[Mention]) -> list[Mention]:
    """The known names from which an answer may be reached, the longest first."""
    names = [mention for mention in mentions if mention.candidates and _is_name(sketch, mention)]
    whole = [name for name in names if not any(_hides(other, name) for other in names)]
    return sorted(whole, key=lambda name: name.start - name.end)[:_MAX_SUBJECTS]


def _is_name(sketch: Sketch, mention: Mention) -> bool:
    chart, words = sketch.chart, sketch.sentence.words[mention.start : mention.end]
    if (sketch.sentence.cased and not mention.marked) or sketch.asking.position in span(mention):
        return False
    if not chart.is_plain(mention.end - 1):
        return True
    start = mention.start + (words[0] in ARTICLES)
    describes = chart.words[mention.end] not in FUNCTION_WORDS and chart.is_plain(mention.end)
    if KIND_PHRASES.skip(chart.words, start) == mention.end or (
        DEMONYMS.skip(chart.words, start) == mention.end and describes
    ):
        return False
    if overlap(span(mention), sketch.asking.head) and not mention.marked:
        return False
    if not mention.marked and any(
        p.where.start <= start and mention.end <= p.where.stop for p in sketch.phrases
    ):
        return False
    return not all(word in FUNCTION_WORDS or word in FILLERS or word.isdigit() for word in words)


def _hides(longer: Mention, part: Mention) -> bool:
    return longer.covers(part) and longer.candidates[0].sitelinks * _OUTSHONE > part.candidates[0].sitelinks


def precedes_phrase(sketch: Sketch, name: Mention, phrase: Phrase) -> bool:
    """Whether the name is the X of "X directed Y". In "X's director" it is the Y, as in "director of X"."""
    words, where = sketch.chart.words, phrase.where
    if where.start < name.end or name.end <= sketch.asking.position < where.start:
        return False
    between = words[name.end : where.start]
    is_noun = phrase.words[-1] == "of" and words[where.stop - 1] != "of" and not is_past(phrase.words[0])
    return not (is_noun and (not between or POSSESSIVE in between))


def touches(sketch: Sketch, where: range, phrase: Phrase) -> bool:
    """Whether only small words stand between these words and the phrase."""
    between = range(min(where.stop, phrase.where.stop), max(where.start, phrase.where.start))
    words = [sketch.chart.words[position] for position in between]
    return all(
        word in FUNCTION_WORDS and (word not in PREPOSITIONS or word == phrase.words[-1]) for word in words
    )
