"""Follows a parse from one subject to its one answer, or to what stops it."""

from dataclasses import replace

from onefact.linking import Mention
from onefact.model import Blank, ItemId, Quantity, Reason, Value
from onefact.reader import candidates
from onefact.reader.checks.claims import Audit, audit, confirm
from onefact.reader.checks.links import Filler
from onefact.reader.checks.names import has_surname
from onefact.reader.checks.verdicts import Confirmed
from onefact.reader.facts import Chain, Facts, is_current
from onefact.reader.lexicon.demonyms import NATIONALITY_OF
from onefact.reader.lexicon.phrasing import DEMONYM_NOUNS
from onefact.reader.parse import Link, Origin, OtherName, Parse, Thing, Year, claims_in, mention_in
from onefact.reader.policy import USE_CHECKED, Policy
from onefact.reader.readings import Finding, Stop
from onefact.reader.rivalry import is_of_another, lies_elsewhere
from onefact.reader.stops import lacking, too_wide, uncertain, unconfirmed, wrong_type
from onefact.reader.wording import listed, value_text
from onefact.sources.protocol import DEMONYM


def follow(parse: Parse, subject: ItemId, facts: Facts, policy: Policy) -> Finding | Stop:
    link, name = parse.link, parse.link.thing.mention.span.text
    stated = candidates.stated(parse, subject, facts)
    about = audit(link.thing.claims, subject, facts)
    if about.refuted:
        return unconfirmed(about.refuted, name, ruled_out=True)
    given = [_given(thing, stated, facts) for thing in parse.asked.besides]
    set_aside = {filler.value for filler in given if filler}
    typed = candidates.of_asked_kind(parse, [f for f in stated if f.value not in set_aside], facts)
    audits = [_audit_value(parse, filler, facts) for filler in typed]
    if lies_elsewhere(parse, subject, facts):
        return Stop(Reason.NAMES_DISAGREE, f'"{name}" is not where the question puts it.', ruled_out=True)
    if not stated:
        return lacking(parse, subject, facts)
    if about.unknown:
        return unconfirmed(about.unknown, name)
    for thing, one in zip(parse.asked.besides, given, strict=True):
        if one is None:
            return unconfirmed(replace(link, thing=thing), name)
    if stop := too_wide(parse, subject, typed, facts):
        return stop
    if not typed:
        return replace(wrong_type(parse, stated, facts), ruled_out=is_of_another(parse, stated))
    left = [(filler, result) for filler, result in zip(typed, audits, strict=True) if not result.refuted]
    if len(left) > 1 or not candidates.is_whole(parse, subject, stated, facts):
        values = listed([filler.value for filler, _ in left], facts)
        return Stop(Reason.SEVERAL_ANSWERS, f'"{link.text}" may have several values for "{name}": {values}.')
    filler, result = left[0] if left else (typed[0], audits[0])
    if result.doubted:
        return unconfirmed(result.doubted, value_text(filler.value, facts))
    aside = tuple(record for one in given if one for record in one.records)
    return _conclude(parse, filler, result.records + about.records + aside, facts, policy)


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
    named = value.unit if isinstance(value, Quantity) else value
    if value is Blank.UNKNOWN or (isinstance(named, str) and not facts.label(named)):
        name = link.thing.mention.span.text
        return Stop(
            Reason.NO_FACT, f'The value of "{link.text}" for "{name}" is unknown or has no English name.'
        )
    if not filler.certain:
        return uncertain(parse, filler, facts)
    claims = list(claims_in(link, *parse.asked.claims))[1:]
    others = [mention for claim in claims if (mention := mention_in(claim))]
    if named_already := _naming(filler, link, others, facts):
        return Stop(
            Reason.NO_FACT, f'The only value is "{named_already.span.text}", which the question names.'
        )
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


def _naming(filler: Filler, link: Link, others: list[Mention], facts: Facts) -> Mention | None:
    """The name in the question, if any, that the answer would only repeat."""
    own = link.thing.mention
    # A country may share its capital's name, but "the singer of Queen" is not Queen, by way of an album.
    if filler.sense.relation.answer == "agent" and any(one.item == filler.value for one in own.candidates):
        return own
    label = value_text(filler.value, facts) if filler.sense.relation.answer in ("person", "agent") else None
    for mention in others:
        if has_surname(label, mention.span.key) or any(
            one.item == filler.value for one in mention.candidates[:1]
        ):
            return mention
    return None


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
