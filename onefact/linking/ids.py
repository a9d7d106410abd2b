"""The ways in which a question may write an item's id."""

import re

_PREFIXED = re.compile(
    r"\b(?:wd:|(?:https?://)?(?:www\.)?wikidata\.org/(?:entity|wiki)/)(Q[1-9][0-9]*)\b(?:#\w+)?"
)
_IN_BRACKETS = re.compile(r"[\"']? ?\( ?Q[1-9][0-9]* ?\)")


def with_bare_ids(text: str) -> str:
    """Write "wd:Q42", and the address of its page, as "Q42"."""
    return _PREFIXED.sub(r"\1", text) if "Q" in text else text


def is_bracketed_id(text: str, offset: int) -> bool:
    """Whether an id in brackets, such as " (Q42)", begins at this offset."""
    return bool(_IN_BRACKETS.match(text, offset))
