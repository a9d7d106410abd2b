"""Checks the names that a caller passes, and words the declines that are particular to these calls."""

import re

from onefact.linking.ids import with_bare_ids
from onefact.model import Reason
from onefact.reader.english import gates
from onefact.reader.logic.problems import Message
from onefact.support.data import data_beside
from onefact.support.errors import InputError
from onefact.text import WORD, tidy

_REFUSALS = data_beside(__file__, "messages.toml")
_ID = re.compile(r"[PQ][1-9][0-9]{0,11}", re.IGNORECASE)
_NAME_WITH_ID = re.compile(r"(.+?) ?\( ?(Q[1-9][0-9]{0,11}) ?\)", re.IGNORECASE)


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
    found = _ID.fullmatch(with_bare_ids(text).strip())
    return found[0].upper() if found and found[0].upper().startswith(letter) else None


def name_and_id(text: str) -> tuple[str, str] | None:
    """The two parts of "Georgia (Q230)"."""
    found = _NAME_WITH_ID.fullmatch(with_bare_ids(tidy(text)))
    return (found[1], found[2].upper()) if found else None
