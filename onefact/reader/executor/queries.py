"""Executes a query, with one item standing for the name that it starts from."""

from onefact.model import ItemId, Text
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.terms import only_value
from onefact.reader.executor.values import Finding
from onefact.reader.forms import Nationality, One, Query
from onefact.reader.problems import Cause, Problem
from onefact.sources.protocol import DEMONYM


def execute(query: Query, binding: ItemId, facts: Facts) -> Finding | Problem:
    match query:
        case One(term):
            return only_value(facts, term, binding)
        case Nationality():
            return _nationality(query, binding, facts)


def _nationality(query: Nationality, binding: ItemId, facts: Facts) -> Finding | Problem:
    country = only_value(facts, query.term, binding)
    if isinstance(country, Problem) or country.value in query.worded:
        return country
    stated = filter(facts.is_current, facts.statements(str(country.value), [DEMONYM]))
    words = {statement.value.text: statement for statement in stated if isinstance(statement.value, Text)}
    if not words:
        return Problem(Cause.NO_DEMONYM, query, country.value)
    shortest = words[min(words, key=lambda word: (len(word), word))]
    return country._replace(demonym=shortest.value, records=(*country.records, shortest))
