"""Doubts a link from a name to an item: a match by chance, a doubtful correction, or a shared surname."""

from onefact.linking import has_surname, is_close
from onefact.linking.prominence import KNOWN_BY_ONE_NAME, MINOR_SITELINKS
from onefact.linking.words import ARTICLES
from onefact.reader.executor import properties
from onefact.reader.executor.facts import Facts
from onefact.reader.executor.is_a import is_kind
from onefact.reader.logic.findings import Finding
from onefact.reader.logic.forms import Join, Named
from onefact.reader.logic.kinds import SETTLEMENTS, WORKS
from onefact.reader.logic.problems import Cause, Problem
from onefact.sources import Candidate, NameKind, SourceInfo
from onefact.sources.protocol import OBSCURE_SITELINKS
from onefact.text import name_key

_UNMISTAKABLE_WORDS = 6
_KNOWN_BY_ONE_WORD = 10


def doubt_link(
    subject: Candidate, named: Named, join: Join, finding: Finding, facts: Facts, source: SourceInfo
) -> Problem | None:
    """Why the name may not mean this item, although the item answers."""
    if named.symbol and named.symbol not in (facts.label(subject.item) or ""):
        return Problem(Cause.UNLINKED, named, ruled_out=True)
    if finding.corroborated:
        return None
    if named.respelt and "place" in facts.categories(subject.item):
        # Any town may be missing, but a large source has every country.
        is_country = is_kind(subject.item, "country", facts)
        if not (is_country and source.crowded and not source.selective):
            return Problem(Cause.MAY_BE_OTHER_PLACE, named)
    if source.crowded and (
        _is_minor_title(subject, named, join, finding, facts) or _is_loose_word(subject, named, facts)
    ):
        return Problem(Cause.CHANCE, named, ruled_out=True)
    return None


def _is_minor_title(subject: Candidate, named: Named, join: Join, finding: Finding, facts: Facts) -> bool:
    """Whether a few words link a minor work or hamlet, and nothing shows that anyone would ask about it."""
    if subject.sitelinks > MINOR_SITELINKS or len(named.key.split()) >= _UNMISTAKABLE_WORDS:
        return False
    possible = {category for step in join.steps if not step.locating for category in step.owners}
    is_hamlet = not SETTLEMENTS.isdisjoint(facts.classes(subject.item))
    if not is_hamlet and WORKS.isdisjoint(facts.categories(subject.item) or possible):
        return False
    if not named.plain or (is_hamlet and subject.sitelinks <= OBSCURE_SITELINKS):
        return True
    # A plainly named thing is meant unless it is a bare stub, and so is its answer.
    if not isinstance(answer := finding.value, str) or facts.sitelinks(answer) > MINOR_SITELINKS:
        return False
    return not (
        facts.statements(subject.item, properties.SUBSTANCE) + facts.statements(answer, properties.SUBSTANCE)
    )


def _is_loose_word(subject: Candidate, named: Named, facts: Facts) -> bool:
    """Whether the name is one everyday word or a first name: "the meeting", "the prince", "Tom"."""
    words = named.key.split()
    has_article = words[0] in ARTICLES
    if len(words) - has_article != 1:
        return False
    label = name_key(facts.label(subject.item) or "").split()
    if "person" in facts.categories(subject.item) and label != words:
        by_first_name = subject.kind is NameKind.ALIAS and label[-1:] != words[-1:]
        return has_article or (by_first_name and subject.sitelinks < KNOWN_BY_ONE_NAME)
    return not named.marked and subject.sitelinks < _KNOWN_BY_ONE_WORD


def is_half_a_name(subject: Candidate, named: Named, facts: Facts) -> bool:
    """Whether one word names a person who has more, and who is not famous enough to own it."""
    is_part = named.key.isalpha() and " " in (facts.label(subject.item) or "")
    return is_part and subject.sitelinks < KNOWN_BY_ONE_NAME and "person" in facts.categories(subject.item)


def is_eclipsed(one: Candidate, best: Candidate, key: str, past: bool | None, facts: Facts) -> bool:
    """Whether the name is only another name of this bearer's, and means a better-known one of its category.

    Michael Crichton once wrote as Michael Douglas. In the past tense, India may yet mean British India.
    """
    if one.kind is not NameKind.ALIAS or best.kind is NameKind.ALIAS or is_close(one, best):
        return False
    is_past_state = facts.has_ended(one.item) or is_kind(best.item, "country", facts)
    if not past and is_past_state and not facts.has_ended(best.item):
        return "place" in facts.categories(best.item) and facts.may_be(one.item, ("place",))
    are_people = "person" in facts.categories(best.item) and facts.may_be(one.item, ("person",))
    return are_people and not has_surname(facts.label(one.item), key)


def other_bearers(subject: Candidate, named: Named, facts: Facts) -> list[Candidate]:
    """If the name is a bare surname: those who bear it without listing it as an alias, best known first.

    They are found among the subject's relatives, and among those who state the same family name.
    """
    if " " in named.key or not has_surname(facts.label(subject.item), named.key):
        return []
    if "person" not in facts.categories(subject.item):
        return []
    people = {statement.value for statement in facts.statements(subject.item, properties.KIN)}
    for family in facts.edge(subject.item, properties.FAMILY_NAME).statements:
        bearers = facts.edge(str(family.value), properties.FAMILY_NAME, inverse=True)
        people.update(statement.subject for statement in bearers.statements)
    others = [one for one in people if isinstance(one, str) and one not in named.items]
    found = [
        Candidate(one, facts.sitelinks(one), NameKind.ALIAS)
        for one in others
        if has_surname(facts.label(one), named.key)
    ]
    return sorted(found, key=lambda one: (-one.sitelinks, one.item))
