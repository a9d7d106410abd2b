"""Checks every claim of the question against a value that was found. A refuted one vetoes it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from onefact.allowlists import Category
from onefact.model import ItemId, PropertyId, Statement, Value
from onefact.reader.english.loose import About, Said, stated_of
from onefact.reader.english.loose.names import span
from onefact.reader.english.syntax import Claim, Descriptor, Link, Origin, OtherName, Year
from onefact.reader.executor import Confirmed, Facts, check, properties
from onefact.reader.executor.dated import held_in, year_of
from onefact.reader.executor.values import Doubt, Verdict
from onefact.reader.forms import Dated, From, Step
from onefact.reader.kinds import WORKS
from onefact.reader.ranking.candidates import Found
from onefact.sources.protocol import CONTINENT

_CONTINENT_CLASS = "Q5107"


@dataclass(slots=True)
class Evidence:
    read: set[int] = field(default_factory=set)
    """The positions of the words that statements confirm."""
    records: list[Statement] = field(default_factory=list)
    confirmed: Counter[str] = field(default_factory=Counter)
    """How many claims of each type."""
    unknown: Counter[str] = field(default_factory=Counter)
    refuted: str | None = None
    """The type of a claim that a statement refutes."""

    def note(self, kind: str, where: range, verdict: Verdict) -> None:
        if isinstance(verdict, Confirmed):
            self.read.update(where)
            self.records += verdict.records
            self.confirmed[kind] += 1
        else:
            self.unknown[kind] += 1
            self.refuted = kind if verdict is Doubt.REFUTED else self.refuted


def gather(found: Found, facts: Facts) -> Evidence:
    guess, evidence = found.proposal.guess, Evidence()
    if noun := guess.noun:
        is_typed = found.asked.noun is not None
        verdict = Confirmed() if is_typed else _best(_verdicts(found, noun, [found.value], facts))
        evidence.note("Noun", guess.sketch.asking.head, verdict)
    for partner in found.partners:
        evidence.note("Partner", span(partner.guess.name), Confirmed())
        evidence.read.update(partner.guess.phrase.where if partner.guess.phrase else ())
    for said in found.claims:
        if said.where.start not in evidence.read:
            evidence.note(type(said.claim).__name__, said.where, _verdict(found, said, evidence, facts))
    return evidence


def _verdict(found: Found, said: Said, evidence: Evidence, facts: Facts) -> Verdict:
    claim, both = said.claim, [found.subject.item, found.value]
    if isinstance(claim, Year) and said.about is About.BIRTH:
        born = Dated(claim.test.first, claim.test.last, (properties.BORN,))
        people = [end for end in both if _is_a("person", end, facts)]
        return _best([check(facts, born, str(person)) for person in people])
    if isinstance(claim, Year) and said.about in (About.FACT, About.ANYTHING):
        verdict = _check_year(found, claim, both, facts)
        return Doubt.UNKNOWN if verdict is Doubt.REFUTED and said.about is About.ANYTHING else verdict
    values = {About.SUBJECT: both[:1], About.ANSWER: both[1:]}.get(said.about, both)
    verdict = _best(_verdicts(found, claim, values, facts))
    if not isinstance(claim, OtherName):
        is_open = verdict is Doubt.UNKNOWN and len(values) == 1
        return Doubt.REFUTED if is_open and _is_ruled_out(found, claim, values[0], facts) else verdict
    for where, link in stated_of(found.proposal.guess, claim.thing.mention):
        stated = _verdicts(found, link, both, facts)
        if isinstance(best := _best(stated), Confirmed):
            evidence.read.update(where)
            return best
        if Doubt.REFUTED in stated and not isinstance(verdict, Confirmed) and _has_one_value(link):
            return Doubt.REFUTED
    # A town and a person can be tied in more ways than by lying in one country.
    is_placed = said.about is About.SUBJECT and _is_a("place", found.subject.item, facts)
    return Doubt.UNKNOWN if verdict is Doubt.REFUTED and not is_placed else verdict


def _is_a(category: Category, value: Value, facts: Facts) -> bool:
    return isinstance(value, str) and category in facts.categories(value)


def _is_ruled_out(found: Found, claim: Claim, value: Value, facts: Facts) -> bool:
    """Whether a claim that the executor leaves unknown is too doubtful to leave unread.

    The other policies decline an unknown claim as they do a refuted one, so they need not tell these apart.
    """
    if not isinstance(value, str):
        return False
    match claim, found.proposal.guess.test(claim):
        case Descriptor(), _:
            return not WORKS.isdisjoint(facts.categories(value))
        case Year(), Dated(first, last):
            born, died = (_years(value, one, facts) for one in (properties.BORN, properties.DIED))
            return min(born, default=last) > last or max(died, default=first) < first
        case Origin(), From(places=places):
            continents = (_CONTINENT_CLASS in facts.classes(place) for place in places)
            return bool(facts.described(value, CONTINENT)) and all(continents)
    return False


def _years(item: ItemId, property_id: PropertyId, facts: Facts) -> list[int]:
    return [year for s in facts.edge(item, property_id).statements if (year := year_of(s.value)) is not None]


def _has_one_value(link: Link) -> bool:
    """A list of several, such as a cast, refutes nothing by lacking a name."""
    return all(sense.relation.values == "one" and not link.holder_is_value(sense) for sense in link.senses)


def _verdicts(found: Found, claim: Claim, values: Sequence[Value], facts: Facts) -> list[Verdict]:
    test = found.proposal.guess.test(claim)
    return [check(facts, test, value) for value in values if isinstance(value, str)]


def _best(verdicts: Sequence[Verdict]) -> Verdict:
    """Confirmed if any is, and refuted if all are."""
    doubt = Doubt.REFUTED if set(verdicts) == {Doubt.REFUTED} else Doubt.UNKNOWN
    return next((verdict for verdict in verdicts if isinstance(verdict, Confirmed)), doubt)


def _check_year(found: Found, year: Year, ends: Sequence[Value], facts: Facts) -> Verdict:
    """A year may date the fact or either end of it, or be that of a birth or a death."""
    step, statement, period = found.step, found.finding.records[0], year.test
    if found.asked.link and found.asked.link.year == year:
        return Confirmed()
    if _may_have_changed(step):
        # The year says which of the values is meant, so one that the statement does not confirm is fatal.
        held = held_in(period, statement, facts, began=False)
        # A person's record lists all their spouses, but a country's often only today's capital.
        is_listed = step.subject_values != "one" and _is_a("person", statement.subject, facts)
        return held if isinstance(held, Confirmed) or is_listed else Doubt.REFUTED
    tests = [Dated(period.first, period.last, dating) for dating in ((), (properties.BORN, properties.DIED))]
    best = _best([check(facts, test, end) for test in tests for end in ends if isinstance(end, str)])
    if isinstance(best, Confirmed):
        return best
    dated = Dated(period.first, period.last, step.dated_by)
    return check(facts, dated, statement.subject) if step.dated_by else Doubt.UNKNOWN


def _may_have_changed(step: Step) -> bool:
    return step.time != "fixed" and not step.locating
