"""What `--explain` shows: the links, the readings tried, and what stopped each."""

from collections.abc import Iterator

from onefact.reader.inquiry import Inquiry
from onefact.reader.parse import Claim, Descriptor, Link, Origin, OtherName, Parse, Wants
from onefact.reader.readings import Finding
from onefact.reader.wording import value_text

_MAX_SHOWN = 5
_CLAIM_NAMES = {Descriptor: "descriptor", Origin: "demonym", OtherName: "other name"}


def explanation(inquiry: Inquiry) -> list[str]:
    links, readings = list(_links(inquiry)), list(_readings(inquiry))
    return ["Links:", *(links or ["  none"]), "Readings:", *(readings or ["  none accounts for every word"])]


def _links(inquiry: Inquiry) -> Iterator[str]:
    for mention in sorted(inquiry.mentions, key=lambda one: (one.start, -one.end)):
        if mention.candidates or mention.marked:
            shown = [f"{one.item} ({one.sitelinks} sitelinks)" for one in mention.candidates[:_MAX_SHOWN]]
            more = " and more" if len(mention.candidates) > _MAX_SHOWN or not mention.complete else ""
            corrected = f', read as "{mention.correction.read_as}"' if mention.correction else ""
            yield f'  "{mention.span.text}"{corrected}: {", ".join(shown) or "not linked"}{more}'


def _readings(inquiry: Inquiry) -> Iterator[str]:
    shown: Parse | None = None
    for reading in inquiry.readings:
        if reading.parse is not shown:
            shown = reading.parse
            yield f"  {_parse_text(shown)}"
        outcome, subject = reading.outcome, f"{reading.item}: " if reading.item else ""
        if isinstance(outcome, Finding):
            yield f"    {subject}gives {value_text(outcome.value, inquiry.facts)}"
        else:
            ruled_out = ", ruled out" if outcome.ruled_out else ""
            yield f"    {subject}{outcome.reason}{ruled_out}. {outcome.detail}"


def _parse_text(parse: Parse) -> str:
    asked = parse.asked
    wants = "" if asked.wants is Wants.ANYTHING else f"; asks for: {asked.wants.name.lower()}"
    noun = f'; asks for: "{asked.noun.text}"' if asked.noun else ""
    return (
        _claim_text(parse.link) + wants + noun + "".join(f"; {_claim_text(claim)}" for claim in asked.claims)
    )


def _claim_text(claim: Claim) -> str:
    if not isinstance(claim, Link):
        return f'{_CLAIM_NAMES.get(type(claim), "year")} "{claim.text}"'
    senses = ", ".join(("" if claim.holder_is_value(s) else "inverse ") + s.relation.id for s in claim.senses)
    about = [*claim.thing.claims, *filter(None, [claim.year])]
    claims = f" [{', '.join(map(_claim_text, about))}]" if about else ""
    return f'"{claim.text}" ({senses}) of "{claim.thing.mention.span.text}"{claims}'
