"""Checks the names that a caller passes, and words the declines that are particular to these calls."""

import re

from onefact.model import Reason
from onefact.reader.english import gates
from onefact.reader.logic.problems import Message
from onefact.support.data import data_beside
from onefact.support.errors import InputError
from onefact.text import WORD

_REFUSALS = data_beside(__file__, "messages.toml")
_ID = re.compile(
    r"(?:wdt?:|https?://(?:www\.)?wikidata\.org/(?:entity/|wiki/(?:Property:)?))?([PQ][1-9][0-9]{0,11})(?:#.*)?",
    re.IGNORECASE,
)


def refusal(name: str, **fields: object) -> Message:
    reason, template = _REFUSALS[name]
    return Message(Reason(reason), template.format(**fields))


def unusable(*names: str) -> Message | None:
    """Why these cannot be names at all. Raises `InputError` for what is not even a string."""
    for name in names:
        if not isinstance(name, str):
            raise InputError(f"A name, id or property must be a string, not {type(name).__name__}.")
    if any(map(gates.too_long, names)):
        return refusal("too_long", limit=gates.MAX_CHARACTERS)
    return None if all(map(WORD.search, names)) else refusal("no_words")


def id_in(text: str, letter: str) -> str | None:
    """The id, if the text is one that starts with `letter`: "Q42", "wd:Q42", or the address of its page."""
    found = _ID.fullmatch(text.strip())
    return found[1].upper() if found and found[1].upper().startswith(letter) else None
