"""Which statements bear out a relation's phrase, given its tense, its year and what its noun says."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from onefact.linking.words import PREPOSITIONS
from onefact.model import Blank, ItemId, Statement, Value
from onefact.reader.checks import ties
from onefact.reader.checks.descriptors import confirm_kind
from onefact.reader.checks.verdicts import Confirmed, Doubt, Verdict
from onefact.reader.checks.years import confirm_year, held_in
from onefact.reader.facts import Chain, Facts, is_current
from onefact.reader.lexicon.kinds import PRESUMED_NOUNS, TELLING_NOUNS
from onefact.reader.parse import Link
from onefact.relations import ENCLOSING, Sense, singular


class Filler(NamedTuple):
    """A value that stands where the link's holder does."""

    value: Value
    records: Chain
    sense: Sense
    certain: bool = True
    """False if it might stand there, but no statement says so for the year, the sex or the whole."""


def fillers(link: Link, sense: Sense, named: ItemId, facts: Facts) -> Iterator[Filler]:
    is_value = link.holder_is_value(sense)
    for statement in facts.edge(named, sense.relation.id, inverse=not is_value).statements:
        value = statement.value if is_value else statement.subject
        verdict = bears_out(link, sense, statement, facts)
        if verdict is not Doubt.REFUTED and value is not Blank.NONE:
            extra = verdict.records if isinstance(verdict, Confirmed) else ()
            yield Filler(value, (statement, *extra), sense, isinstance(verdict, Confirmed))


def bears_out(link: Link, sense: Sense, statement: Statement, facts: Facts) -> Verdict:
    if not facts.may_be(statement.subject, sense.subjects):
        return Doubt.REFUTED
    verdicts = (_timely(link, sense, statement, facts), _as_noun_says(link, sense, statement, facts))
    if Doubt.REFUTED in verdicts:
        return Doubt.REFUTED
    if statement.partial or Doubt.UNKNOWN in verdicts:
        return Doubt.UNKNOWN
    return Confirmed(
        tuple(record for one in verdicts if isinstance(one, Confirmed) for record in one.records)
    )


def _timely(link: Link, sense: Sense, statement: Statement, facts: Facts) -> Verdict:
    relation = sense.relation
    if link.year and relation.time != "fixed":
        return held_in(link.year, statement, began=link.words[-1] not in PREPOSITIONS)
    if link.year:
        if statement.outranked:
            return Doubt.REFUTED
        if statement.moment or not relation.dated_by:
            return held_in(link.year, statement, began=True)
        return confirm_year(replace(link.year, properties=relation.dated_by), statement.subject, facts)
    if relation.time == "fixed":
        return Doubt.REFUTED if statement.outranked else Confirmed()
    return _in_past(link, sense, statement, facts) if link.past else _in_present(sense, statement, facts)


def _in_past(link: Link, sense: Sense, statement: Statement, facts: Facts) -> Verdict:
    ended = facts.has_ended(statement.subject)
    if sense.relation.time == "succession" and _asks_for_holder(link, sense):
        # Of a living country, "what was the capital" asks for a former one, and does not say which.
        return Confirmed() if ended else Doubt.UNKNOWN
    if _asks_who_held(link, sense) and "place" in facts.categories(statement.subject):
        return Confirmed() if ended or not is_current(statement) else Doubt.UNKNOWN
    return Confirmed()


def _in_present(sense: Sense, statement: Statement, facts: Facts) -> Verdict:
    relation, ended = sense.relation, facts.has_ended(statement.subject)
    gone = isinstance(statement.value, str) and facts.has_ended(statement.value)
    if relation.answer == "person":
        people = [one for one in (statement.subject, statement.value) if isinstance(one, str)]
        gone |= any(
            s.value is not Blank.NONE for one in people for s in facts.edge(one, ties.DIED).statements
        )
    if ended or gone or not is_current(statement):
        return Doubt.REFUTED
    # Nobody marks the end of what nobody dated, so an undated club or owner may be long past.
    undated = relation.time == "fleeting" and not (statement.preferred or statement.start)
    once = statement.moment is not None and relation.answer != "quantity" and not statement.preferred
    return Doubt.UNKNOWN if undated or once else Confirmed()


def _asks_who_held(link: Link, sense: Sense) -> bool:
    """ "Goa was a possession of which country?" is not about today's."""
    return sense.relation.id in ENCLOSING and link.words[-1] in ("of", "to")


def _asks_for_holder(link: Link, sense: Sense) -> bool:
    """Whether the question asks who or what had the office, and not where it was had."""
    return link.holder_is_left if link.words[-1] == "of" else link.holder_is_value(sense)


def _as_noun_says(link: Link, sense: Sense, statement: Statement, facts: Facts) -> Verdict:
    """A son is a child who is male; a president is a head of state who holds that office."""
    noun = singular(link.words[0])
    kind = TELLING_NOUNS.get(noun) or PRESUMED_NOUNS.get(noun)
    left = statement.subject if sense.left_is_subject else statement.value
    if kind is None or sense.is_label:
        return Confirmed()
    verdict = confirm_kind(kind, left, facts) if isinstance(left, str) else Doubt.UNKNOWN
    if verdict is not Doubt.UNKNOWN or noun not in PRESUMED_NOUNS:
        return verdict
    right = statement.value if sense.left_is_subject else statement.subject
    alike = isinstance(right, str) and isinstance(confirm_kind(kind, right, facts), Confirmed)
    return Doubt.UNKNOWN if alike else Confirmed()
