"""Queries that carry the answer which their author hopes for."""

import re
from collections.abc import Sequence
from functools import cache

from onefact.harness.audit.query_bank.bank import BankQuery
from onefact.harness.audit.query_bank.frame import Frame
from onefact.harness.audit.query_bank.report import Exclusion
from onefact.harness.token_sets import phrase
from onefact.support.data import data_beside
from onefact.text import tidy


def leakage_exclusions(queries: Sequence[BankQuery], frame: Frame) -> dict[BankQuery, Exclusion]:
    terms = {phrase(term): term for term in frame.target_terms if phrase(term).strip()}
    excluded = {}
    for query in queries:
        if leak := _leak(query, {} if query["intent_stratum"] in frame.branded_strata else terms):
            excluded[query] = Exclusion(query_id=query.id, reason=leak[0], detail=leak[1])
    return excluded


def _leak(query: BankQuery, terms: dict[str, str]) -> tuple[str, str] | None:
    leading, empty_answers = _wording()
    if match := leading.search(tidy(query.text).casefold()):
        return "leading_wording", match[0].strip(" .,;:?!(")
    text = phrase(query.text)
    for form, term in terms.items():
        if form in text:
            return "target_term", term
    answer = phrase(query["answer"])
    bare = answer.strip()
    is_option_letter = len(bare) == 1 and bare.isascii() and bare.isalpha()
    if bare and not is_option_letter and bare not in empty_answers and answer in text:
        return "contains_answer", query["answer"]
    return None


@cache
def _wording() -> tuple[re.Pattern[str], frozenset[str]]:
    wording = data_beside(__file__, "wording.toml")
    leading = "|".join(wording["leading"])
    for name, part in wording["parts"].items():
        leading = leading.replace(f"{{{name}}}", part)
    return re.compile(leading), frozenset(wording["empty_answers"])
