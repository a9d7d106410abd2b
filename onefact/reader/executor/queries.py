"""Executes a query, with one item standing for the name that it starts from."""

from onefact.linking import narrows_word
from onefact.model import ItemId, Quantity, Statement, Text
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import is_kind
from onefact.reader.executor.lists import count_values, list_values
from onefact.reader.executor.succession import adjacent_value
from onefact.reader.executor.terms import only_value
from onefact.reader.logic.findings import DESCRIPTION, Finding
from onefact.reader.logic.forms import (
    Adjacent,
    All,
    Count,
    Describe,
    Join,
    Lookup,
    Named,
    Nationality,
    One,
    Sort,
)
from onefact.reader.logic.problems import Cause, Problem
from onefact.reader.logic.traversal import anchor
from onefact.reader.logic.units import converted
from onefact.sources import NameKind
from onefact.sources.protocol import DEMONYM
from onefact.text import name_key


def execute(query: Lookup, binding: ItemId, facts: Facts) -> Finding | Problem:
    match query:
        case One():
            return _one(query, binding, facts)
        case Nationality():
            return _nationality(query, binding, facts)
        case All():
            return list_values(query, binding, facts)
        case Count():
            return count_values(query, binding, facts)
        case Adjacent():
            return adjacent_value(query, binding, facts)
        case Describe():
            return _description(query, binding, facts)


def _one(query: One, binding: ItemId, facts: Facts) -> Finding | Problem:
    found = only_value(facts, query.term, binding)
    if isinstance(found, Problem):
        is_several = found.cause is Cause.SEVERAL and len(found.values) > 1
        is_shared = query.or_list and (is_several or _is_partial_inverse(found))
        return found._replace(cause=Cause.SHARED) if is_shared else found
    if query.unit is None or (isinstance(found.value, Quantity) and found.value.unit == query.unit):
        return found
    value = converted(found.value, query.unit) if isinstance(found.value, Quantity) else None
    return found._replace(value=value) if value else Problem(Cause.OTHER_UNIT, query, binding)


def _is_partial_inverse(problem: Problem) -> bool:
    """Whether one work is found of someone who may have made more."""
    is_inverse = isinstance(problem.node, Join) and not any(step.forward for step in problem.node.steps)
    return problem.cause is Cause.ONE_OF_MANY and is_inverse


def _description(query: Describe, binding: ItemId, facts: Facts) -> Finding | Problem:
    item = facts.item(binding)
    fits = query.sort is not Sort.AGENT or facts.may_be(binding, ("person", "character", "organisation"))
    is_agent = is_kind(binding, "band", facts) or bool(facts.categories(binding) & {"person", "character"})
    # Asked about a nickname, people want the name behind it and not a description.
    named = anchor(query)
    is_nickname = (
        item
        and set(named.key.split()).isdisjoint(name_key(item.label or "").split()[-1:])
        and _is_alias(named, binding)
    )
    if not (item and item.description and (is_agent or query.sort is not Sort.AGENT)) or is_nickname:
        return Problem(Cause.NO_DESCRIPTION, query, binding, ruled_out=not fits)
    text = Text(item.description)
    return Finding(text, (Statement(binding, DESCRIPTION, text),), kind="description", subject=binding)


def _is_alias(named: Named, item: ItemId) -> bool:
    return any(one.item == item and one.kind is NameKind.ALIAS for one in named.candidates)


def _nationality(query: Nationality, binding: ItemId, facts: Facts) -> Finding | Problem:
    country = only_value(facts, query.term, binding)
    if isinstance(country, Problem) or country.value in query.worded:
        return country
    stated = filter(facts.is_current, facts.statements(str(country.value), [DEMONYM]))
    words = {statement.value.text: statement for statement in stated if isinstance(statement.value, Text)}
    # The people of the Holy Roman Empire were not what "Roman" is taken to mean.
    label, has_ended = facts.label(str(country.value)), facts.has_ended(str(country.value))
    words = {word: one for word, one in words.items() if not (has_ended and narrows_word(label, word))}
    if not words:
        return Problem(Cause.NO_DEMONYM, query, str(country.value))
    shortest = words[min(words, key=lambda word: (len(word), word))]
    return country._replace(demonym=shortest.value, records=(*country.records, shortest))
