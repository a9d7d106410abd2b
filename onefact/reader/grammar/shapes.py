"""The shapes of a question. Each fixes who owns the relation and which way it runs, and reads no facts."""

from collections.abc import Callable

from onefact.linking.words import POSSESSIVE, PREPOSITIONS, QUESTION_WORDS
from onefact.reader.grammar.chart import Chart
from onefact.reader.grammar.found import Found
from onefact.reader.grammar.noun_shapes import asked_relation, noun_lies_in, noun_of, possessed_noun
from onefact.reader.grammar.owner_shapes import has_as, owner_first, owner_last, works_include
from onefact.reader.grammar.verb_shapes import asked_first, asked_last, described, inverted, measure


def shapes_for(chart: Chart, start: int) -> tuple[Callable[[Chart, int], Found], ...]:
    """The shapes that could begin here."""
    first = chart.words[start]
    if first == "how":
        return (measure,)
    if first in QUESTION_WORDS:
        owning = (owner_first, works_include) if first == "whose" or POSSESSIVE in chart.words else ()
        return asked_first, inverted, noun_of, possessed_noun, has_as, asked_relation, described, *owning
    if first in PREPOSITIONS and chart.words[start + 1] in QUESTION_WORDS:
        return inverted, asked_relation, noun_lies_in
    if QUESTION_WORDS.isdisjoint(chart.words[start:]) and first != "name":
        return noun_of, possessed_noun
    return asked_last, noun_of, possessed_noun, owner_last, works_include, noun_lies_in, described
