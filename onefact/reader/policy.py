"""A policy is the set of claims that it admits."""

from collections.abc import Iterator
from dataclasses import dataclass

from onefact.model import Reason
from onefact.reader.parse import Claim, Link, OtherName, Parse, Wants, Year
from onefact.reader.readings import Stop
from onefact.support.errors import InputError

_USE_CHECKED = 'Only the "checked" policy reads that.'


@dataclass(frozen=True, slots=True)
class Policy:
    checked: bool
    """Whether years, dates and quantities, names tied only to the subject, and narrowing are admitted."""
    exact: bool

    @classmethod
    def named(cls, name: str, *, exact: bool) -> "Policy":
        if name not in ("strict", "checked"):
            raise InputError(f'There is no policy {name!r}. Choose "strict" or "checked".')
        return cls(name == "checked", exact)

    def refusal(self, parse: Parse) -> Stop | None:
        if self.checked:
            return None
        for claim in claims_in(parse.link, *parse.asked.claims):
            if isinstance(claim, Year):
                return Stop(Reason.YEAR, f'"{claim.text}" is a date to check. {_USE_CHECKED}')
        if parse.asked.wants is Wants.YEAR:
            return Stop(Reason.YEAR, f'"year" asks for a date. {_USE_CHECKED}')
        if parse.asked.wants is Wants.DATE:
            return Stop(Reason.QUALIFIER, f'The question asks "when". {_USE_CHECKED}')
        if not any(sense.relation.strict for sense in parse.link.senses):
            return Stop(
                Reason.NO_RELATION, f'"{parse.link.text}" asks for a date, quantity or text. {_USE_CHECKED}'
            )
        return None


def claims_in(*claims: Claim) -> Iterator[Claim]:
    """These claims, and all those inside them."""
    for claim in claims:
        yield claim
        if isinstance(claim, Link):
            yield from claims_in(*claim.thing.claims, *filter(None, [claim.year]))
        elif isinstance(claim, OtherName):
            yield from claims_in(*claim.claims)
