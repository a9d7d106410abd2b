"""The values that could answer a parse, given one item as its subject."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from onefact.allowlists import spelt_out
from onefact.model import Blank, ItemId, Precision, Statement, Time, Value
from onefact.reader.checks.descriptors import confirm_descriptor
from onefact.reader.checks.links import Filler, fillers
from onefact.reader.checks.verdicts import Confirmed, Doubt, Verdict
from onefact.reader.facts import Facts
from onefact.reader.lexicon.demonyms import COUNTRIES_OF_COUNTRIES, PARTS_OF_COUNTRIES
from onefact.reader.lexicon.kinds import SETTLEMENTS, Kind, head_kind
from onefact.reader.parse import Parse, Wants
from onefact.relations import ENCLOSING, Sense
from onefact.sources.protocol import CONTINENT, COUNTRY, INSTANCE_OF
from onefact.text import name_key


def senses_for(parse: Parse, facts: Facts) -> list[Sense]:
    """The phrase's meanings; only those that the asked noun also names, if any: "which instrument … play"."""
    senses, noun = parse.link.senses, parse.asked.noun
    if noun is None or len(senses) == 1:
        return list(senses)
    named = [s for s in senses if not s.is_locating and noun.words in _own_nouns(parse, s, facts)]
    return named or list(senses)


def _own_nouns(parse: Parse, sense: Sense, facts: Facts) -> frozenset[tuple[str, ...]]:
    relation = sense.relation
    if not parse.link.holder_is_value(sense):
        return frozenset()
    labels = [facts.properties[relation.id].label] if relation.id in facts.properties else []
    return _as_words(*labels, *relation.nouns)


@lru_cache(maxsize=1 << 10)
def _as_words(*patterns: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(name_key(noun).split()) for noun in spelt_out(patterns))


def stated(parse: Parse, subject: ItemId, facts: Facts) -> list[Filler]:
    """What the statements give. The subject's own come first: the inverse ones are less well kept."""
    link, senses = parse.link, senses_for(parse, facts)
    own_senses = [s for s in senses if link.holder_is_value(s) and facts.may_be(subject, s.subjects)]
    held = {statement.value for statement in facts.statements(subject, [s.relation.id for s in own_senses])}
    found = [filler for sense in own_senses for filler in fillers(link, sense, subject, facts)]
    inverse = [
        f for sense in senses if not link.holder_is_value(sense) for f in fillers(link, sense, subject, facts)
    ]
    if held and (found or not link.year):
        inverse = [filler for filler in inverse if filler.sense.relation.direction == "symmetric"]
    # An own statement that has ended is not revived by the other side's undated one.
    found += [filler for filler in inverse if filler.value not in held]
    return [filler for filler in found if filler.value != subject]


def is_whole(parse: Parse, subject: ItemId, found: Sequence[Filler], facts: Facts) -> bool:
    """Whether no value that might have competed was cut from a reply."""
    link = parse.link
    has_own = any(link.holder_is_value(filler.sense) for filler in found)
    return all(
        facts.edge(subject, sense.relation.id, inverse=not link.holder_is_value(sense)).complete
        for sense in senses_for(parse, facts)
        if link.holder_is_value(sense) or not has_own or sense.relation.direction == "symmetric"
    )


def of_asked_kind(parse: Parse, found: Sequence[Filler], facts: Facts) -> list[Filler]:
    """Those that are, or may be, the kind of thing asked for."""
    if parse.asked.wants is Wants.PLACE and found and found[0].sense.is_locating:
        found = _nearest(found, facts)
    if not parse.asked.noun:
        direct = _typed(parse, found, facts)
        return _merged(_most_specific(direct, facts) if parse.asked.wants is Wants.PLACE else direct, parse)
    kind = head_kind(parse.asked.noun.words)
    holders = _holders(parse, found, facts) if kind and kind.category == "place" else []
    direct, lifted = (
        _typed(parse, [f for f in some if _is_at_level(kind, f)], facts) for some in (found, holders)
    )
    if any(filler.certain for filler in direct):
        # What a value says outweighs what its surroundings say, but Scotland is a country as the UK is.
        lifted = [f for f in lifted if f.certain and f.value in PARTS_OF_COUNTRIES]
    typed = _without_levels([*direct, *lifted], facts)
    if any(filler.value in PARTS_OF_COUNTRIES for filler in typed):
        typed = [filler for filler in typed if filler.value not in COUNTRIES_OF_COUNTRIES]
    return _merged(typed, parse)


def _is_at_level(kind: Kind | None, filler: Filler) -> bool:
    """A thing's country answers only "which country", though it be an island or a city too."""
    last = filler.records[-1].property
    return last not in (COUNTRY, CONTINENT) or (kind is not None and kind.whole == last)


def _nearest(found: Sequence[Filler], facts: Facts) -> list[Filler]:
    """A country says where a town is, but not where a stadium is."""
    groups = ([filler for filler in found if filler.sense.relation.id == one] for one in ENCLOSING)
    nearest = next(filter(None, groups), [])
    if nearest and nearest[0].sense.relation.id == COUNTRY:
        return [] if SETTLEMENTS.isdisjoint(facts.classes(nearest[0].records[0].subject)) else nearest
    return nearest


def _holders(parse: Parse, found: Iterable[Filler], facts: Facts) -> list[Filler]:
    return [
        Filler(
            place,
            filler.records + chain,
            filler.sense,
            filler.certain and all(_is_sure(s, facts) for s in chain),
        )
        for filler in found
        if isinstance(filler.value, str)
        and parse.link.holder_is_value(filler.sense)
        and parse.link.lifts(filler.sense)
        for place, chain in facts.places(filler.value).items()
        if place != filler.records[0].subject and not facts.has_ended(place)
    ]


def _is_sure(step: Statement, facts: Facts) -> bool:
    """Whether a step up holds the whole place, with no unknown value beside it."""
    beside = facts.edge(step.subject, step.property)
    return (
        not step.partial and beside.complete and all(s.value is not Blank.UNKNOWN for s in beside.statements)
    )


def _typed(parse: Parse, found: Iterable[Filler], facts: Facts) -> list[Filler]:
    kept = []
    for filler in found:
        verdict = _confirm_asked(parse, filler, facts)
        if isinstance(verdict, Confirmed):
            kept.append(filler._replace(records=filler.records + verdict.records))
        elif verdict is Doubt.UNKNOWN:
            kept.append(filler._replace(certain=False))
    return kept


def _confirm_asked(parse: Parse, filler: Filler, facts: Facts) -> Verdict:
    value, asked = filler.value, parse.asked
    if asked.wants in (Wants.DATE, Wants.YEAR):
        precise = isinstance(value, Time) and (asked.wants is Wants.DATE or value.precision >= Precision.YEAR)
        return Confirmed() if precise else Doubt.UNKNOWN
    if not isinstance(value, str):
        plain = asked.wants in (Wants.ANYTHING, Wants.QUANTITY) and not asked.noun and not asked.claims
        return Confirmed() if plain else Doubt.UNKNOWN
    if asked.noun:
        return confirm_descriptor(asked.noun.words, value, facts, _own_nouns(parse, filler.sense, facts))
    if asked.wants is Wants.ANYTHING:
        return Confirmed()
    promised = filler.sense.relation.answer if parse.link.holder_is_value(filler.sense) else "any"
    return _confirm_category(asked.wants, promised, value, facts)


def _confirm_category(wants: Wants, promised: str, item: ItemId, facts: Facts) -> Verdict:
    """An item with no class is what its relation promises: a director is a person."""
    fitting = {"place"} if wants is Wants.PLACE else {"person", "character"}
    if promised == "agent":
        fitting = {"place", "organisation"} if wants is Wants.PLACE else {*fitting, "organisation"}
    categories = facts.categories(item)
    if categories:
        return (
            Doubt.REFUTED
            if categories.isdisjoint(fitting)
            else Confirmed(facts.described(item, INSTANCE_OF)[:1])
        )
    trusted = promised == "place" if wants is Wants.PLACE else promised in ("person", "agent")
    return Confirmed() if trusted and (wants is Wants.PLACE or not facts.classes(item)) else Doubt.UNKNOWN


def _most_specific(found: list[Filler], facts: Facts) -> list[Filler]:
    """A town and its county are one answer to "where"."""
    holders = {
        place for filler in found if isinstance(filler.value, str) for place in facts.places(filler.value)
    }
    return [filler for filler in found if filler.value not in holders] or found


def _without_levels(found: list[Filler], facts: Facts) -> list[Filler]:
    """A place of unknown kind is no rival to one that it holds or lies in, nor is a country or continent."""
    sure = {filler.value for filler in found if filler.certain and isinstance(filler.value, str)}
    around = {place for value in sure for place in facts.places(value)}
    return [
        filler
        for filler in found
        if filler.certain
        or not sure
        or not isinstance(filler.value, str)
        or not (
            filler.value in around
            or not sure.isdisjoint(facts.places(filler.value))
            or _is_other_level(filler, found)
        )
    ]


def _is_other_level(filler: Filler, found: list[Filler]) -> bool:
    sure = {other.records[0].property for other in found if other.certain}
    return filler.sense.is_locating and filler.records[0].property not in sure | {COUNTRY, CONTINENT}


def _merged(found: Iterable[Filler], parse: Parse) -> list[Filler]:
    """One filler a value: the certain one with the fewest records."""
    best: dict[Value, Filler] = {}
    for filler in sorted(found, key=lambda one: (not one.certain, len(one.records))):
        value = filler.value
        if isinstance(value, Time) and parse.asked.wants is Wants.YEAR and filler.certain:
            value = Time(value.year)
        best.setdefault(value, filler._replace(value=value))
    return [filler for value, filler in best.items() if not any(_refines(other, value) for other in best)]


def _refines(one: Value, other: Value) -> bool:
    """20 June 1975 and 1975 are one answer."""
    if not isinstance(one, Time) or not isinstance(other, Time):
        return False
    finer = one.precision > other.precision >= Precision.YEAR
    return finer and one.year == other.year and other.month in (0, one.month)
