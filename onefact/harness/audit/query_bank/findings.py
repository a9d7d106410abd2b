"""Warnings about a bank's quality. None of them fails a run."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from onefact.harness.audit.query_bank.bank import BankQuery
from onefact.harness.audit.query_bank.frame import Frame, choices
from onefact.harness.audit.query_bank.report import BankWarning, Exclusion
from onefact.harness.token_sets import words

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
_FEWEST_QUERIES, _SMALLEST_SHARE, _NAMES_SHOWN = 3, 0.1, 3
_WORD = re.compile(r"[^\W_]{2,}")
_SENTENCE_END = re.compile(r"[.?!:]\s|\n")
_EMAIL = re.compile(r"\w@[\w-]++\.[^\W\d_]{2}")
_PHONE = re.compile(
    r"""(?<![\w.,$€£/-])(?!\d\d[.-]\d\d[.-](?:19|20)\d\d\b)(?:   # not a date
        \+\d(?:[\ .()-]{0,2}\d){7,14}                       # international
      | (?:1[\ .-]?)?(?:\(\d{3}\)\ ?|\d{3}[.-]|[2-9]\d\d\ )\d{3}[\ .-]\d{4}   # North American
      | [2-9]\d\d[2-9]\d{6} | 1[3-9]\d{9}                   # unspaced North American and Chinese
      | \(?0[1-9](?:[\ .)-]{0,2}\d){8,9}                    # national, with a leading zero
    )(?![\w-])""",
    re.VERBOSE | re.ASCII,
)


def findings(
    frame: Frame, queries: Sequence[BankQuery], accepted: Sequence[BankQuery], exclusions: Sequence[Exclusion]
) -> Iterator[BankWarning]:
    yield from _of_frame(frame)
    for reason, message in _REASONS.items():
        yield from _of_rows(reason, message, (e.query_id for e in exclusions if e.reason == reason))
    targets = [query for query in accepted if query.role == "target"]
    yield from _of_size(frame, targets)
    yield from _of_design(accepted, targets)
    yield from undeclared_brands(frame, targets)
    at_odds = (query.id for query in queries if (query["provenance"], query["is_synthetic"]) in _AT_ODDS)
    yield from _of_rows(
        "provenance_mismatch", "Queries whose provenance is at odds with is_synthetic", at_odds
    )
    personal = (query.id for query in queries if has_contact_details(query.text))
    yield from _of_rows("contact_details", "Queries that hold an e-mail address or a phone number", personal)


def _of_rows(code: str, message: str, ids: Iterable[str]) -> Iterator[BankWarning]:
    if query_ids := list(ids):
        yield BankWarning(code, f"{message}: {len(query_ids):,}.", query_ids)


def _of_frame(frame: Frame) -> Iterator[BankWarning]:
    if frame.written_after_bank:
        message = "The frame was written after the bank, so it cannot show that the bank follows a plan."
        yield BankWarning("frame_written_after_bank", message)
    blank = [name for name, value in frame.statements.items() if isinstance(value, str) and not value.strip()]
    if not frame.allocation:
        blank.append("allocation")
    if blank:
        yield BankWarning("frame_incomplete", f"The frame leaves blank: {', '.join(blank)}.")


def _of_size(frame: Frame, targets: Sequence[BankQuery]) -> Iterator[BankWarning]:
    if len(targets) < frame.minimum_queries:
        message = f"Target queries accepted: {len(targets):,}; the minimum is {frame.minimum_queries:,}."
        yield BankWarning("too_few_queries", message)
    filled = Counter(query["intent_stratum"] for query in targets)
    if len(filled) < _FEWEST_INTENT_STRATA:
        message = f"Intent strata with target queries: {len(filled)}, fewer than {_FEWEST_INTENT_STRATA}."
        yield BankWarning("too_few_intent_strata", message)
    for stratum in frame.strata["intent_stratum"]:
        count, wanted = filled[stratum], frame.allocation.get(stratum)
        if not count and wanted != 0:
            yield BankWarning("empty_stratum", f"{stratum!r} has no accepted target query.")
        elif wanted and count < wanted:
            message = f"{stratum!r} has {count:,} of the {wanted:,} target queries allocated."
            yield BankWarning("underfilled_stratum", message)


def _of_design(accepted: Sequence[BankQuery], targets: Sequence[BankQuery]) -> Iterator[BankWarning]:
    if not any(query.held_out for query in targets):
        yield BankWarning("no_heldout_split", "No accepted target query is in a held-out split.")
    if len(targets) == len(accepted):
        yield BankWarning("no_controls", "The bank has no negative control and no counterfactual.")
    if len(locales := sorted({query["locale"] for query in accepted})) > 1:
        yield BankWarning("mixed_locales", f"Report each locale separately: {choices(locales)}.")
    developed = {query["variant_group"] for query in accepted if not query.held_out} - {""}
    exposed = (query.id for query in accepted if query.held_out and query["variant_group"] in developed)
    yield from _of_rows("variants_across_splits", "Held-out queries with a variant in development", exposed)


def undeclared_brands(frame: Frame, targets: Sequence[BankQuery]) -> Iterator[BankWarning]:
    if frame.target_terms:
        return
    queries = [query for query in targets if query["intent_stratum"] not in frame.branded_strata]
    names = _names(queries)
    categories = words(" ".join(frame.strata["entity_class"]))
    naming: dict[str, list[str]] = defaultdict(list)
    for query in queries:
        for word in sorted((names.keys() & words(query.text)).difference(categories)):
            naming[names[word]].append(query.id)
    for name, ids in sorted(naming.items(), key=lambda item: -len(item[1]))[:_NAMES_SHOWN]:
        if len(ids) >= max(_FEWEST_QUERIES, _SMALLEST_SHARE * len(queries)):
            message = (
                f"{len(ids):,} of {len(queries):,} target queries name {name!r}. "
                "If it is a brand under study, add it to the frame's target_terms."
            )
            yield BankWarning("undeclared_brand", message, ids)


def _names(queries: Sequence[BankQuery]) -> dict[str, str]:
    """The usual spelling of each word that often has a capital where its sentence needs none."""
    capitalised: dict[str, Counter[str]] = defaultdict(Counter)
    plain: Counter[str] = Counter()
    for sentence in (part for query in queries for part in _SENTENCE_END.split(query.text)):
        if not any(match[0].islower() for match in _WORD.finditer(sentence)):
            continue  # in a heading or a shout, a capital says nothing
        for match in _WORD.finditer(sentence):
            word = match[0]
            if word == word.lower():
                plain[word.casefold()] += 1
            elif not word.istitle() or any(map(str.isalnum, sentence[: match.start()])):
                capitalised[word.casefold()][word] += 1
    # People often type a brand in lower case, and seldom give a common word a capital.
    return {
        key: seen.most_common(1)[0][0] for key, seen in capitalised.items() if 2 * seen.total() >= plain[key]
    }


def has_contact_details(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text)
    return bool(_EMAIL.search(text) or _PHONE.search(text))
