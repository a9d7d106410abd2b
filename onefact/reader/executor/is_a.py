"""Checks `IsA`: a class, an occupation, a genre or a sex."""

from collections.abc import Iterator

from onefact.linking import class_key, has_surname
from onefact.model import Blank, ItemId, PropertyId
from onefact.reader.executor import properties
from onefact.reader.executor.descriptions import check_description
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.logic.findings import Chain, Confirmed, Doubt, TestResult
from onefact.reader.logic.forms import Class, IsA, Label
from onefact.reader.logic.kinds import FAMILY_OF, FORM_WORDS, KINDS, Kind
from onefact.sources.protocol import INSTANCE_OF, SUBCLASS_OF


def check_is_a(test: IsA, item: ItemId, facts: Facts, reached_by: PropertyId | None = None) -> TestResult:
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


def _made_by(surname: str, work: ItemId, facts: Facts) -> Confirmed | None:
    """A word that names no class may be a maker's surname: "fincher films"."""
    making = [
        one for category in sorted(facts.categories(work)) for one in properties.MADE_BY.get(category, ())
    ]
    makers = (one for one in facts.statements(work, making) if isinstance(one.value, str))
    return next(
        (Confirmed((one,)) for one in makers if has_surname(facts.label(str(one.value)), surname)), None
    )


def _check_class(one: Class, item: ItemId, facts: Facts) -> TestResult:
    verdict = check_kind(facts, one.kind, item) if one.kind else Doubt.UNKNOWN
    if one.label and isinstance(verdict, Doubt):
        verdict = _match_label(one.label, item, facts)
    if one.label and not one.kind and isinstance(verdict, Doubt):
        verdict = _made_by(one.label.key, item, facts) or verdict
    if one.described and isinstance(verdict, Doubt) and not _is_excluded(one.kind, item, facts):
        described = check_description(one.described, item, facts)
        return described if isinstance(described, Confirmed) else verdict
    return verdict


def _is_excluded(kind: Kind | None, item: ItemId, facts: Facts) -> bool:
    """Whether the item has a class that the kind excludes, or is of another category altogether."""
    if kind is None:
        return False
    stated = (statement.value for statement in facts.described(item, INSTANCE_OF))
    return not kind.unless.isdisjoint(stated) or not facts.may_be(
        item, [kind.category] if kind.category else ()
    )


def is_kind(item: ItemId, name: str, facts: Facts) -> bool:
    return isinstance(check_kind(facts, KINDS[name], item), Confirmed)


@remembered
def check_kind(facts: Facts, kind: Kind, item: ItemId) -> TestResult:
    sex = check_sex(kind, item, facts) if kind.sexes else Confirmed()
    forms = (
        facts.statements(item, properties.GENRES)
        if kind.unless and kind.category in ("book", "music")
        else []
    )
    stated = {statement.value for statement in (*facts.described(item, INSTANCE_OF), *forms)}
    if sex is Doubt.REFUTED or not kind.unless.isdisjoint(stated):
        return Doubt.REFUTED
    if kind.described_as and (named := _forms_described(item, facts)) and named.isdisjoint(kind.described_as):
        return Doubt.REFUTED
    if not (kind.classes or kind.occupations or kind.having or kind.capital_of):
        return sex
    chain = next(_evidence(kind, item, facts), None)
    if chain is not None:
        return Confirmed(chain + sex.records) if isinstance(sex, Confirmed) else sex
    if kind.category and not facts.may_be(item, (kind.category,)):
        return Doubt.REFUTED
    # Classes are few and nearly always given; a list of occupations is never whole.
    closed = (
        kind.category not in (None, "concept")
        and not (kind.occupations or kind.loosely)
        and facts.categories(item)
    )
    return Doubt.REFUTED if closed else Doubt.UNKNOWN


def _evidence(kind: Kind, item: ItemId, facts: Facts) -> Iterator[Chain]:
    stated, classes = facts.described(item, INSTANCE_OF), facts.classes(item)
    # Canada is no longer a dominion, but the Kingdom of Saxony is still a kingdom.
    former = () if facts.has_ended(item) else [statement for statement in stated if facts.is_over(statement)]
    others = [len(chain) for one, chain in classes.items() if FAMILY_OF.get(one, kind.family) != kind.family]
    nearest = min([kind.steps + 1, *others] if kind.family else [kind.steps + 1])
    for ancestor, chain in classes.items():
        if ancestor in kind.classes and len(chain) <= nearest and (chain[0] not in former or kind.whole):
            yield chain
    for statement in stated:
        label = class_key(facts.label(statement.value)) if isinstance(statement.value, str) else ""
        # A registration county is a county, but a ghost town is no town.
        is_subtype = kind.family == "division" and label.endswith(" " + kind.name)
        if (label == kind.name or is_subtype) and statement not in former and not kind.capital_of:
            yield (statement,)
        if statement.value in kind.loosely and not kind.described_as.isdisjoint(
            _forms_described(item, facts)
        ):
            yield (statement,)
    if kind.described_as:
        genres = facts.statements(item, properties.GENRES) if facts.may_be(item, ("book",)) else []
        yield from ((s,) for s in genres if class_key(facts.label(str(s.value))).endswith(f" {kind.name}"))
    if kind.capital_of:
        yield from _as_capital(KINDS[kind.capital_of], item, facts)
    if kind.implied_by and not stated:
        yield from ((statement,) for statement in facts.edge(item, kind.implied_by).statements)
    yield from (
        (s,)
        for s in facts.statements(item, kind.having)
        if (s.value in kind.values if kind.values else s.value is not Blank.NONE)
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


def _forms_described(item: ItemId, facts: Facts) -> frozenset[str]:
    """The literary forms that the item's description names: "novel by Harper Lee"."""
    described = facts.item(item)
    return FORM_WORDS.intersection(class_key(described.description).split()) if described else frozenset()


def _as_capital(owner: Kind, item: ItemId, facts: Facts) -> Iterator[Chain]:
    """The owner's statement decides, since a city's often outlives a move of the capital."""
    links = [(s.subject, s) for s in facts.edge(item, properties.CAPITAL, inverse=True).statements]
    for statement in facts.edge(item, properties.CAPITAL_OF).statements:
        if (
            isinstance(statement.value, str)
            and not facts.edge(statement.value, properties.CAPITAL).statements
        ):
            links.append((statement.value, statement))
    for place, statement in links:
        is_owner = isinstance(check_kind(facts, owner, place), Confirmed)
        if is_owner and facts.is_current(statement) and not facts.has_ended(place):
            yield (statement,)


def check_sex(kind: Kind, item: ItemId, facts: Facts) -> TestResult:
    statements = [s for s in facts.edge(item, properties.SEX).statements if not s.outranked]
    if found := [statement for statement in statements if statement.value in kind.sexes]:
        return Confirmed((found[0],))
    return Doubt.REFUTED if any(isinstance(s.value, str) for s in statements) else Doubt.UNKNOWN


def _match_label(label: Label, item: ItemId, facts: Facts) -> TestResult:
    chains = [chain for chain in facts.classes(item).values() if len(chain) <= 2]
    chains += [(s,) for s in facts.statements(item, (*properties.CALLINGS, *properties.GENRES))]
    labelled = [(facts.label(value), chain) for chain in chains if isinstance(value := chain[-1].value, str)]
    for text, chain in labelled:
        key = class_key(text)
        is_longer = key.startswith(f"{label.key} ") and key[len(label.key) + 1 :] in label.endings
        is_subtype = key.endswith(f" {label.key}") and chain[0].property not in properties.GENRES
        if key == label.key or (len(chain) == 1 and (is_longer or is_subtype)):
            return Confirmed(chain)
    return Doubt.UNKNOWN
