"""Warnings about a bank's quality. None of them fails a run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from onefact.harness.audit.query_bank.bank import Query
from onefact.harness.audit.query_bank.brands import undeclared_brands
from onefact.harness.audit.query_bank.contact_details import has_contact_details
from onefact.harness.audit.query_bank.contract import choices
from onefact.harness.audit.query_bank.frame import Frame
from onefact.harness.audit.query_bank.report import Exclusion, Finding

_FEWEST_INTENT_STRATA = 4
_REASONS = {
    "exact_duplicate": "Excluded as exact duplicates",
    "near_duplicate": "Excluded as near duplicates",
    "ruled_duplicate": "Excluded as duplicates by a person's ruling",
    "heldout_duplicate": "Held-out queries excluded as duplicates of development ones",
    "leading_wording": "Excluded for wording that dictates the answer",
    "target_term": "Excluded for a target term outside the branded strata",
    "contains_answer": "Excluded for holding their own answer",
}
_AT_ODDS = {("synthetic", "false"), ("naturalistic", "true")}


def findings(
    frame: Frame, queries: Sequence[Query], accepted: Sequence[Query], exclusions: Sequence[Exclusion]
) -> Iterator[Finding]:
    yield from _of_frame(frame)
    for reason, message in _REASONS.items():
        yield from _of_rows(reason, message, (e.query_id for e in exclusions if e.reason == reason))
    targets = [query for query in accepted if query.role == "target"]
    yield from _of_size(frame, targets)
    yield from _of_design(accepted, targets)
    yield from undeclared_brands(frame, targets)
    yield from _of_rows(
        "provenance_mismatch",
        "Queries whose provenance is at odds with is_synthetic",
        (query.id for query in queries if (query["provenance"], query["is_synthetic"]) in _AT_ODDS),
    )
    yield from _of_rows(
        "contact_details",
        "Queries that hold an e-mail address or a phone number",
        (query.id for query in queries if has_contact_details(query.text)),
    )


def _of_rows(code: str, message: str, ids: Iterable[str]) -> Iterator[Finding]:
    if query_ids := list(ids):
        yield Finding(code=code, message=f"{message}: {len(query_ids):,}.", query_ids=query_ids)


def _of_frame(frame: Frame) -> Iterator[Finding]:
    if frame.written_after_bank:
        message = "The frame was written after the bank, so it cannot show that the bank follows a plan."
        yield Finding(code="frame_written_after_bank", message=message)
    blank = [name for name, value in frame.statements.items() if isinstance(value, str) and not value.strip()]
    if not frame.allocation:
        blank.append("allocation")
    if blank:
        yield Finding(code="frame_incomplete", message=f"The frame leaves blank: {', '.join(blank)}.")


def _of_size(frame: Frame, targets: Sequence[Query]) -> Iterator[Finding]:
    if len(targets) < frame.minimum_queries:
        message = f"Target queries accepted: {len(targets):,}; the minimum is {frame.minimum_queries:,}."
        yield Finding(code="too_few_queries", message=message)
    filled = Counter(query["intent_stratum"] for query in targets)
    if len(filled) < _FEWEST_INTENT_STRATA:
        message = f"Intent strata with target queries: {len(filled)}, fewer than {_FEWEST_INTENT_STRATA}."
        yield Finding(code="too_few_intent_strata", message=message)
    for stratum in frame.strata["intent_stratum"]:
        count, wanted = filled[stratum], frame.allocation.get(stratum)
        if not count and wanted != 0:
            yield Finding(code="empty_stratum", message=f"{stratum!r} has no accepted target query.")
        elif wanted and count < wanted:
            message = f"{stratum!r} has {count:,} of the {wanted:,} target queries allocated."
            yield Finding(code="underfilled_stratum", message=message)


def _of_design(accepted: Sequence[Query], targets: Sequence[Query]) -> Iterator[Finding]:
    if not any(query.held_out for query in targets):
        yield Finding(code="no_heldout_split", message="No accepted target query is in a held-out split.")
    if len(targets) == len(accepted):
        yield Finding(code="no_controls", message="The bank has no negative control and no counterfactual.")
    if len(locales := sorted({query["locale"] for query in accepted})) > 1:
        yield Finding(code="mixed_locales", message=f"Report each locale separately: {choices(locales)}.")
    sides = defaultdict(set)
    for query in accepted:
        if query["variant_group"]:
            sides[query["variant_group"]].add(query.held_out)
    yield from _of_rows(
        "variants_across_splits",
        "Held-out queries with a variant in development",
        (query.id for query in accepted if query.held_out and len(sides[query["variant_group"]]) > 1),
    )
