"""The ways in which a question may write an item's id."""

import re

_PREFIX = (
    r"(?:wdt?:|(?:https?://)?(?:www\.|m\.)?wikidata\.org/"
    r"(?:entity/|wiki/(?:Special(?::|%3A)Entity(?:Page|Data)/|Property:|Item:)?|w/index\.php\?title=))"
)
_SUFFIX = r"(?:\.(?:json|ttl|rdf|nt|jsonld|html))?/?(?:[?&][\w&%-]+=[\w&=%-]*)?(?:#[\w$-]+)?"
_ADDRESS = re.compile(rf"<?\b{_PREFIX}([PQ][1-9][0-9]*)\b{_SUFFIX}>?", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"[\"']? ?\( ?Q[1-9][0-9]* ?\)")


def with_bare_ids(text: str) -> str:
    """Write "wd:Q42", and any address of its page or data, as "Q42"."""
    return _ADDRESS.sub(lambda match: match[1].upper(), text) if ":" in text or "/" in text else text


def is_bracketed_id(text: str, offset: int) -> bool:
    """Whether an id in brackets, such as " (Q42)", begins at this offset."""
    return bool(_IN_BRACKETS.match(text, offset))
