"""Follows a parse from one subject to its one answer, or to what stops it."""

from dataclasses import replace

from onefact.model import Blank, ItemId, Reason, Value
from onefact.reader import candidates
from onefact.reader.checks.claims import Audit, audit, confirm
from onefact.reader.checks.links import Filler
from onefact.reader.checks.verdicts import Confirmed
from onefact.reader.facts import Chain, Facts, is_current
from onefact.reader.lexicon.demonyms import COUNTRIES_OF_COUNTRIES, NATIONALITY_OF
from onefact.reader.lexicon.phrasing import DEMONYM_NOUNS
from onefact.reader.parse import Claim, Link, Origin, OtherName, Parse, Thing, Year, claims_in, mention_in
from onefact.reader.policy import USE_CHECKED, Policy
from onefact.reader.readings import Finding, Stop
from onefact.reader.wording import listed, value_text
from onefact.sources.protocol import COUNTRY, DEMONYM, LOCATED_IN


def follow(parse: Parse, subject: ItemId, facts: Facts, policy: Policy) -> Finding | Stop:
    link, name = parse.link, parse.link.thing.mention.span.text
    stated = candidates.stated(parse, subject, facts)
    about = audit(link.thing.claims, subject, facts)
    if about.refuted:
        return _unconfirmed(about.refuted, name, ruled_out=True)
    given = [_given(thing, stated, facts) for thing in parse.asked.besides]
    set_aside = {filler.value for filler in given if filler}
    typed = candidates.of_asked_kind(parse, [f for f in stated if f.value not in set_aside], facts)
    audits = [_audit_value(parse, filler, facts) for filler in typed]
    if _lies_elsewhere(parse, subject, facts):
        return Stop(Reason.NAMES_DISAGREE, f'"{name}" is not where the question puts it.', ruled_out=True)
    if not stated:
        return lacking(parse, subject, facts)
    if about.unknown:
        return _unconfirmed(about.unknown, name)
    for thing, one in zip(parse.asked.besides, given, strict=True):
        if one is None:
            return _unconfirmed(replace(link, thing=thing), name)
    if stop := _too_wide(parse, subject, typed, facts):
        return stop
    if not typed:
        # A capital of a county is not the capital of a state; but a chain of places may just be cut short.
        refuted = bool(parse.asked.noun) and not any(
            link.lifts(filler.sense) or filler.sense.is_locating for filler in stated
        )
        return replace(_wrong_type(parse, stated, facts), ruled_out=refuted and not link.holder_is_left)
    left = [(filler, result) for filler, result in zip(typed, audits, strict=True) if not result.refuted]
    if len(left) > 1 or not candidates.is_whole(parse, subject, stated, facts):
        values = listed([filler.value for filler, _ in left], facts)
        return Stop(Reason.SEVERAL_ANSWERS, f'"{link.text}" may have several values for "{name}": {values}.')
    filler, result = left[0] if left else (typed[0], audits[0])
    if result.doubted:
        return _unconfirmed(result.doubted, value_text(filler.value, facts))
    aside = tuple(record for one in given if one for record in one.records)
    return _conclude(parse, filler, result.records + about.records + aside, facts, policy)


def lacking(parse: Parse, subject: ItemId, facts: Facts) -> Stop:
    link = parse.link
    ruled_out = not _can_have(parse, subject, facts) or _is_bygone(link, subject, facts)
    return Stop(
        Reason.NO_FACT, f'No statement gives "{link.text}" for "{link.thing.mention.span.text}".', ruled_out
    )


def _given(thing: Thing, stated: list[Filler], facts: Facts) -> Filler | None:
    """The stated value that the question itself names."""
    named = {candidate.item for candidate in thing.mention.candidates}
    for filler in stated:
        if filler.certain and isinstance(filler.value, str) and filler.value in named:
            about = audit(thing.claims, filler.value, facts)
            if not about.doubted:
                return filler._replace(records=filler.records + about.records)
    return None


def _audit_value(parse: Parse, filler: Filler, facts: Facts) -> Audit:
    claims = parse.asked.claims
    if not isinstance(filler.value, str):
        return Audit(unknown=claims[0] if claims else None)
    facts.item(filler.value)
    return audit(claims, filler.value, facts)


def _conclude(parse: Parse, filler: Filler, records: Chain, facts: Facts, policy: Policy) -> Finding | Stop:
    link, value = parse.link, filler.value
    if value is Blank.UNKNOWN or (isinstance(value, str) and not facts.label(value)):
        name = link.thing.mention.span.text
        return Stop(
            Reason.NO_FACT, f'The value of "{link.text}" for "{name}" is unknown or has no English name.'
        )
    if not filler.certain:
        return _uncertain(parse, filler, facts)
    claims = list(claims_in(link, *parse.asked.claims))[1:]
    others = [mention for claim in claims if (mention := mention_in(claim))]
    for mention in others:
        if mention.candidates and mention.candidates[0].item == value:
            return Stop(Reason.NO_FACT, f'The only value is "{mention.span.text}", which the question names.')
    agreement = () if policy.checked else _agreement(link, value, facts)
    if isinstance(agreement, Stop):
        return agreement
    native = filler.sense.relation.answer != "place" and any(
        isinstance(c, Origin) for c in parse.asked.claims
    )
    corroborated = bool(others) or native or any(isinstance(claim, Year) for claim in claims)
    finding = Finding(
        value, tuple(dict.fromkeys(filler.records + records + agreement)), corroborated=corroborated
    )
    return _as_demonym(finding, facts) if link.words[0] in DEMONYM_NOUNS else finding


def _agreement(link: Link, value: Value, facts: Facts) -> Chain | Stop:
    """Under `strict`, a second name must be tied to the answer, and not only to the subject."""
    records: Chain = ()
    for claim in filter(mention_in, link.thing.claims):
        tied = isinstance(claim, OtherName) and isinstance(value, str) and confirm(claim, value, facts)
        if not isinstance(tied, Confirmed):
            return Stop(Reason.NAMES_DISAGREE, f'Nothing ties "{claim.text}" to the answer. {USE_CHECKED}')
        records += tied.records
    return records


def _as_demonym(finding: Finding, facts: Facts) -> Finding | Stop:
    """ "What nationality" wants "French", not "France"."""
    country = str(finding.value)
    if country in NATIONALITY_OF:
        return replace(finding, text=NATIONALITY_OF[country])
    demonyms = [
        (value_text(s.value, facts), s) for s in facts.statements(country, [DEMONYM]) if is_current(s)
    ]
    if not demonyms:
        return Stop(
            Reason.WRONG_TYPE, f"No statement gives a word for the people of {value_text(country, facts)}."
        )
    text, statement = min(demonyms, key=lambda pair: (len(pair[0]), pair[0]))
    return replace(finding, text=text, records=(*finding.records, statement))


def _is_bygone(link: Link, subject: ItemId, facts: Facts) -> bool:
    """ "What is the capital of Saxony?" is not about the kingdom."""
    present = not link.past and not link.year and all(s.relation.time == "succession" for s in link.senses)
    return present and facts.has_ended(subject)


def _too_wide(parse: Parse, subject: ItemId, typed: list[Filler], facts: Facts) -> Stop | None:
    """One stated place is not the whole answer for a thing that spans countries, nor is the UK the only country."""
    if len(typed) != 1 or not parse.link.lifts(typed[0].sense):
        return None
    name, filler = parse.link.thing.mention.span.text, typed[0]
    if filler.value in COUNTRIES_OF_COUNTRIES and parse.asked.noun:
        detail = (
            f'{value_text(filler.value, facts)} holds other countries, and no statement puts "{name}" in one.'
        )
        return Stop(Reason.SEVERAL_ANSWERS, detail)
    countries = [s.value for s in facts.described(subject, COUNTRY) if is_current(s) and not s.partial]
    standing = [one for one in countries if not isinstance(one, str) or not facts.has_ended(one)]
    if len(standing) > 1 and filler.records[0].property == LOCATED_IN:
        return Stop(Reason.SEVERAL_ANSWERS, f'"{name}" lies in several countries: {listed(standing, facts)}.')
    return None


def _can_have(parse: Parse, subject: ItemId, facts: Facts) -> bool:
    """Whether the subject is of a kind that can have the relation: a spaceflight has no director."""
    for sense in candidates.senses_for(parse, facts):
        relation = sense.relation
        if parse.link.holder_is_value(sense):
            kinds = sense.subjects or relation.subjects
        else:
            kinds = _VALUE_CATEGORIES.get(relation.answer, ())
        if facts.may_be(subject, kinds):
            return True
    return False


_VALUE_CATEGORIES = {
    "person": ("person", "character"),
    "agent": ("person", "character", "organisation"),
    "place": ("place",),
}


def _lies_elsewhere(parse: Parse, subject: ItemId, facts: Facts) -> bool:
    """In "Birmingham is in which US state?", the city in England is not the one meant."""
    inside = any(sense.is_locating or sense.relation.time == "succession" for sense in parse.link.senses)
    origins = [claim for claim in parse.asked.claims if isinstance(claim, Origin) and inside]
    return audit(origins, subject, facts).refuted is not None and "place" in facts.categories(subject)


def _unconfirmed(claim: Claim, holder: str, *, ruled_out: bool = False) -> Stop:
    if mention := mention_in(claim):
        if not mention.candidates:
            return Stop(Reason.UNLINKED_NAME, f'"{mention.span.text}" is not a known name.', ruled_out)
        return Stop(
            Reason.NAMES_DISAGREE, f'No statement ties "{mention.span.text}" to "{holder}".', ruled_out
        )
    reason = Reason.YEAR if isinstance(claim, Year) else Reason.UNREAD_WORDS
    return Stop(reason, f'No statement confirms "{claim.text}" of "{holder}".', ruled_out)


def _wrong_type(parse: Parse, found: list[Filler], facts: Facts) -> Stop:
    asked = f'"{parse.asked.noun.text}"' if parse.asked.noun else "the kind of thing asked for"
    return Stop(
        Reason.WRONG_TYPE, f"No statement confirms {asked} of {listed([f.value for f in found], facts)}."
    )


def _uncertain(parse: Parse, filler: Filler, facts: Facts) -> Stop:
    link, value = parse.link, value_text(filler.value, facts)
    if filler.records[0].partial:
        return Stop(Reason.QUALIFIER, f'"{link.text}" has the value {value} only in part.')
    if link.year:
        return Stop(Reason.YEAR, f'No statement places "{link.text}" in {link.year.text}.')
    if link.past and filler.sense.relation.time == "succession":
        return Stop(
            Reason.QUALIFIER, f'The past tense asks for a former value of "{link.text}", and gives no year.'
        )
    return _wrong_type(parse, [filler], facts)
