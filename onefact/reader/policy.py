"""A policy is the set of claims that it admits."""

from dataclasses import dataclass

from onefact.model import Reason
from onefact.reader.parse import Parse, Wants, Year, claims_in
from onefact.reader.readings import Stop
from onefact.support.errors import InputError

USE_CHECKED = 'Only the "checked" policy reads that.'


@dataclass(frozen=True, slots=True)
class Policy:
    checked: bool
    """Whether years, dates and quantities, and names tied only to the subject, are admitted."""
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
                return Stop(Reason.YEAR, f'"{claim.text}" is a date to check. {USE_CHECKED}')
        for thing in parse.asked.besides:
            return Stop(
                Reason.QUALIFIER, f'The question sets "{thing.mention.span.text}" aside. {USE_CHECKED}'
            )
        if parse.asked.wants is Wants.YEAR:
            return Stop(Reason.YEAR, f'"year" asks for a date. {USE_CHECKED}')
        if parse.asked.wants is Wants.DATE:
            return Stop(Reason.QUALIFIER, f'The question asks "when". {USE_CHECKED}')
        if not any(sense.relation.strict for sense in parse.link.senses):
            return Stop(
                Reason.NO_RELATION, f'"{parse.link.text}" asks for a date, quantity or text. {USE_CHECKED}'
            )
        return None
