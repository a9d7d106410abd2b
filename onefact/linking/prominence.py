"""Says when one bearer of a name is well enough known to rival another."""

from onefact.sources import Candidate, NameKind
from onefact.sources.protocol import OBSCURE_SITELINKS

MARGIN = 2
"""How many times the next namesake's sitelinks the chosen one must have."""
_MARGIN_OVER_OWN_NAME = 5
MINOR_SITELINKS = 20
"""Works and hamlets with no more than these are so many that nearly any few words name one."""
KNOWN_BY_ONE_NAME = 100
"""With this many, a person is whom their first or last name alone means."""


def is_close(one: Candidate | None, first: Candidate | None) -> bool:
    """Whether `one` is prominent enough to rival `first`."""
    if one is None or first is None:
        return False
    # Sitelinks show how well a thing is known by its own name, more than by an alias.
    by_alias = (one.kind is NameKind.ALIAS, first.kind is NameKind.ALIAS)
    margin = {(True, False): 1, (False, True): _MARGIN_OVER_OWN_NAME}.get(by_alias, MARGIN)
    if margin > MARGIN and one.sitelinks <= OBSCURE_SITELINKS:
        margin = MARGIN
    return one.sitelinks * margin > first.sitelinks or one.sitelinks == first.sitelinks
