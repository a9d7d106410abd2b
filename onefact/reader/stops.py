"""What stops a reading, in words that quote the question."""

from onefact.model import ItemId, Reason
from onefact.reader.checks.links import Filler
from onefact.reader.facts import Facts, is_current
from onefact.reader.lexicon.demonyms import COUNTRIES_OF_COUNTRIES, PARTS_OF_COUNTRIES
from onefact.reader.lexicon.kinds import PRESUMED_NOUNS, TELLING_NOUNS
from onefact.reader.parse import Claim, Link, Parse, Year, mention_in
from onefact.reader.readings import Stop
from onefact.reader.rivalry import can_have, is_bygone
from onefact.reader.wording import listed, value_text
from onefact.sources.protocol import COUNTRY, LOCATED_IN


def lacking(parse: Parse, subject: ItemId, facts: Facts) -> Stop:
    link, name = parse.link, parse.link.thing.mention.span.text
    ruled_out = not can_have(parse, subject, facts) or is_bygone(link, subject, facts)
    own = (
        sense
        for sense in link.senses
        if link.holder_is_value(sense) and facts.may_be(subject, sense.subjects)
    )
    held = [statement for sense in own for statement in facts.edge(subject, sense.relation.id).statements]
    if held and link.year:
        return Stop(
            Reason.YEAR, f'No statement dates {_relation(link)} of "{name}" to {link.year.text}.', ruled_out
        )
    now = " that holds today" if held and not link.past else ""
    return Stop(Reason.NO_FACT, f'No statement{now} gives {_relation(link)} for "{name}".', ruled_out)


def _relation(link: Link) -> str:
    return "the place" if link.senses[0].is_locating else f'"{link.text}"'


def unconfirmed(claim: Claim, holder: str, *, ruled_out: bool = False) -> Stop:
    if mention := mention_in(claim):
        if not mention.candidates:
            return Stop(Reason.UNLINKED_NAME, f'"{mention.span.text}" is not a known name.', ruled_out)
        return Stop(
            Reason.NAMES_DISAGREE, f'No statement ties "{mention.span.text}" to "{holder}".', ruled_out
        )
    reason = Reason.YEAR if isinstance(claim, Year) else Reason.UNREAD_WORDS
    return Stop(reason, f'No statement confirms "{claim.text}" of "{holder}".', ruled_out)


def wrong_type(parse: Parse, found: list[Filler], facts: Facts) -> Stop:
    asked = f'"{parse.asked.noun.text}"' if parse.asked.noun else "the kind of thing asked for"
    return Stop(
        Reason.WRONG_TYPE, f"No statement confirms {asked} of {listed([f.value for f in found], facts)}."
    )


def uncertain(parse: Parse, filler: Filler, facts: Facts) -> Stop:
    link, value = parse.link, value_text(filler.value, facts)
    if filler.records[0].partial:
        return Stop(Reason.QUALIFIER, f'"{link.text}" has the value {value} only in part.')
    if link.year:
        return Stop(Reason.YEAR, f"No statement dates {_relation(link)} to {link.year.text}.")
    if not link.past and filler.sense.relation.time == "fleeting" and not filler.records[0].start:
        return Stop(
            Reason.NO_FACT,
            f'"{link.text}" changes often, and nothing shows that {value} still holds.',
        )
    if link.words[0] in TELLING_NOUNS or link.words[0] in PRESUMED_NOUNS:
        return Stop(Reason.WRONG_TYPE, f'No statement confirms "{link.text}" of {value}.')
    if link.past and filler.sense.relation.time != "fixed" and not parse.asked.noun:
        return Stop(
            Reason.QUALIFIER, f'The past tense asks for a former value of "{link.text}", and gives no year.'
        )
    return wrong_type(parse, [filler], facts)


def too_wide(parse: Parse, subject: ItemId, typed: list[Filler], facts: Facts) -> Stop | None:
    """One county does not hold a river that crosses countries, and the UK is not a place's only country."""
    if len(typed) != 1 or not parse.link.lifts(typed[0].sense):
        return None
    name, filler = parse.link.thing.mention.span.text, typed[0]
    part = subject in PARTS_OF_COUNTRIES or any(
        s.value == filler.value for s in facts.described(subject, LOCATED_IN)
    )
    if filler.value in COUNTRIES_OF_COUNTRIES and parse.asked.noun and not part:
        detail = (
            f'{value_text(filler.value, facts)} holds other countries, and no statement puts "{name}" in one.'
        )
        return Stop(Reason.SEVERAL_ANSWERS, detail)
    countries = [s.value for s in facts.described(subject, COUNTRY) if is_current(s) and not s.partial]
    standing = [one for one in countries if not isinstance(one, str) or not facts.has_ended(one)]
    if len(standing) > 1 and filler.records[0].property == LOCATED_IN:
        return Stop(Reason.SEVERAL_ANSWERS, f'"{name}" lies in several countries: {listed(standing, facts)}.')
    return None
