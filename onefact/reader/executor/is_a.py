"""Checks `IsA`: a class, an occupation, a genre or a sex."""

import re
from collections.abc import Iterator

from onefact.linking import class_key
from onefact.model import ItemId, PropertyId
from onefact.reader.executor import properties
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.executor.values import Chain, Confirmed, Doubt, Verdict
from onefact.reader.forms import Class, IsA, Label
from onefact.reader.kinds import Kind
from onefact.sources.protocol import INSTANCE_OF, SUBCLASS_OF


def check_is_a(test: IsA, item: ItemId, facts: Facts, reached_by: PropertyId | None = None) -> Verdict:
    """Only a head refutes. `reached_by` may imply it: whoever is a book's author is an author."""
    refuted = False
    for classes in test.alternatives:
        verdicts = [_check_class(one, item, facts) for one in classes]
        if verdicts[-1] is Doubt.UNKNOWN and reached_by in classes[-1].implied_by:
            verdicts[-1] = Confirmed()
        confirmed = [verdict for verdict in verdicts if isinstance(verdict, Confirmed)]
        if len(confirmed) == len(verdicts):
            return Confirmed(tuple(record for verdict in confirmed for record in verdict.records))
        refuted |= verdicts[-1] is Doubt.REFUTED
    return Doubt.REFUTED if refuted else Doubt.UNKNOWN


def _check_class(one: Class, item: ItemId, facts: Facts) -> Verdict:
    verdict = check_kind(facts, one.kind, item) if one.kind else Doubt.UNKNOWN
    return _match_label(one.label, item, facts) if one.label and isinstance(verdict, Doubt) else verdict


@remembered
def check_kind(facts: Facts, kind: Kind, item: ItemId) -> Verdict:
    sex = _check_sex(kind, item, facts) if kind.sexes else Confirmed()
    forms = facts.statements(item, properties.GENRES) if kind.unless and kind.category == "book" else []
    stated = {statement.value for statement in (*facts.described(item, INSTANCE_OF), *forms)}
    if sex is Doubt.REFUTED or not kind.unless.isdisjoint(stated):
        return Doubt.REFUTED
    if not (kind.classes or kind.occupations or kind.having):
        return sex
    chain = next(_evidence(kind, item, facts), None)
    if chain is not None:
        return Confirmed(chain + sex.records) if isinstance(sex, Confirmed) else sex
    if kind.category and not facts.may_be(item, (kind.category,)):
        return Doubt.REFUTED
    # Classes are few and nearly always given; a list of occupations is never whole.
    closed = kind.category not in (None, "concept") and not kind.occupations and facts.categories(item)
    return Doubt.REFUTED if closed else Doubt.UNKNOWN


def _evidence(kind: Kind, item: ItemId, facts: Facts) -> Iterator[Chain]:
    for ancestor, chain in facts.classes(item).items():
        if ancestor in kind.classes and len(chain) <= kind.steps + 1:
            yield chain
    for statement in facts.described(item, INSTANCE_OF):
        label = class_key(facts.label(statement.value)) if isinstance(statement.value, str) else ""
        # A registration county is a county, but not every "… country" is what "which country" asks for.
        if label == kind.name or (
            label.endswith(" " + kind.name) and kind.category == "place" and not kind.whole
        ):
            yield (statement,)
    yield from (
        (s,) for s in facts.statements(item, kind.having) if not kind.values or s.value in kind.values
    )
    callings = facts.statements(item, properties.CALLINGS) if kind.occupations else []
    yield from ((statement,) for statement in callings if statement.value in kind.occupations)
    for statement in callings:
        if isinstance(calling := statement.value, str):
            if class_key(facts.label(calling)) == kind.name:
                yield (statement,)
            yield from (
                (statement, up)
                for up in facts.described(calling, SUBCLASS_OF)
                if up.value in kind.occupations
            )


def _check_sex(kind: Kind, item: ItemId, facts: Facts) -> Verdict:
    statements = [s for s in facts.edge(item, properties.SEX).statements if not s.outranked]
    if found := [statement for statement in statements if statement.value in kind.sexes]:
        return Confirmed((found[0],))
    return Doubt.REFUTED if any(isinstance(s.value, str) for s in statements) else Doubt.UNKNOWN


def _match_label(label: Label, item: ItemId, facts: Facts) -> Verdict:
    chains = [chain for chain in facts.classes(item).values() if len(chain) <= 2]
    chains += [(s,) for s in facts.statements(item, (*properties.CALLINGS, *properties.GENRES))]
    labelled = [(facts.label(value), chain) for chain in chains if isinstance(value := chain[-1].value, str)]
    for text, chain in labelled:
        is_genre = chain[0].property in properties.GENRES
        pattern = label.inherited if len(chain) > 1 else label.genre if is_genre else label.own
        if text and re.fullmatch(pattern, class_key(text)):
            return Confirmed(chain)
    return Doubt.UNKNOWN
