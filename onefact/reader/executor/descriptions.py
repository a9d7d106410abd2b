"""Reads an item's description as evidence, where its statements are silent: "2009 film by Tom Ford"."""

import re

from onefact.linking import described_terms
from onefact.model import ItemId, Statement, Text
from onefact.reader.executor.facts import Facts
from onefact.reader.logic.findings import DESCRIPTION, Confirmed, Doubt, TestResult


def check_description(pattern: str, item: ItemId, facts: Facts) -> TestResult:
    """Whether one of the terms that open the description matches. What follows them is about other things."""
    known = facts.item(item)
    if (
        known
        and known.description
        and any(re.fullmatch(pattern, t) for t in described_terms(known.description))
    ):
        return Confirmed((Statement(item, DESCRIPTION, Text(known.description)),))
    return Doubt.UNKNOWN
