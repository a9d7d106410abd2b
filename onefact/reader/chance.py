"""Matches that a large source gives by chance, where nearly any few words name something."""

from onefact.linking import Mention
from onefact.linking.words import ARTICLES
from onefact.reader.facts import Facts
from onefact.reader.lexicon.kinds import SETTLEMENTS, WORKS
from onefact.reader.parse import Link
from onefact.reader.readings import Finding, Reading
from onefact.sources import Candidate, NameKind
from onefact.sources.protocol import OBSCURE_SITELINKS
from onefact.text import name_key

_UNMISTAKABLE_WORDS = 5
_KNOWN_BY_ONE_WORD = 10
_KNOWN_BY_FIRST_NAME = 100


def may_be_chance(reading: Reading, finding: Finding, facts: Facts) -> bool:
    subject, link = reading.subject, reading.parse.link
    if subject is None or finding.corroborated:
        return False
    return _is_obscure_title(subject, link, facts) or _is_one_loose_word(subject, link.thing.mention, facts)


def _is_obscure_title(subject: Candidate, link: Link, facts: Facts) -> bool:
    """Any few words are the title of some obscure work, or the name of some hamlet."""
    if (
        subject.sitelinks > OBSCURE_SITELINKS
        or len(link.thing.mention.span.key.split()) >= _UNMISTAKABLE_WORDS
    ):
        return False
    possible = {one for sense in link.senses if not sense.is_locating for one in sense.relation.subjects}
    is_work = not WORKS.isdisjoint(facts.categories(subject.item) or possible)
    return is_work or not SETTLEMENTS.isdisjoint(facts.classes(subject.item))


def _is_one_loose_word(subject: Candidate, mention: Mention, facts: Facts) -> bool:
    """ "the meeting", "the prince", "Tom"."""
    words = mention.span.key.split()
    has_article = words[0] in ARTICLES
    if len(words) - has_article != 1:
        return False
    label = name_key(facts.label(subject.item) or "").split()
    if "person" in facts.categories(subject.item) and label != words:
        by_first_name = subject.kind is NameKind.ALIAS and label[-1:] != words[-1:]
        return has_article or (by_first_name and subject.sitelinks < _KNOWN_BY_FIRST_NAME)
    return not mention.marked and subject.sitelinks < _KNOWN_BY_ONE_WORD
