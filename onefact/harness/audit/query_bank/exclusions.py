"""Queries that carry the answer which their author hopes for, or that duplicate another."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import chain, islice
from pathlib import Path

from onefact.harness.audit.inputs import is_empty_file
from onefact.harness.audit.query_bank.bank import BankQuery
from onefact.harness.audit.query_bank.frame import Frame, refuse_violations
from onefact.harness.audit.query_bank.report import Exclusion
from onefact.harness.pair_search import jaccard, similar_pairs
from onefact.harness.token_sets import phrase, token_set, tokens_only_in, words
from onefact.support.data import data_beside
from onefact.support.errors import InputError
from onefact.support.tables import Column, read_table
from onefact.text import tidy

Rulings = dict[tuple[int, int], bool]
"""Whether the queries at two positions, the lower first, are duplicates."""

_COLUMNS = (
    Column("query_id_a", required=True),
    Column("query_id_b", required=True),
    Column("decision", ("ruling",), required=True),
)
_IS_DUPLICATE = {"duplicate": True, "distinct": False}
MOST_PAIRS = 1_000_000
# A log may hold one query thousands of times. Further copies are paired with the first alone.
COPIES_COMPARED = 20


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


def read_decisions(paths: Sequence[Path], queries: Sequence[BankQuery]) -> Rulings:
    positions = {query.id: query.position for query in queries}
    rulings: Rulings = {}
    problems = [f"{path} is empty. Copy duplicate_pairs.csv to it." for path in paths if is_empty_file(path)]
    for row in (row for path in paths for row in read_table(path, _COLUMNS)):
        ids, decision = (row.identifier("query_id_a"), row.identifier("query_id_b")), row.text("decision")
        ruling = _IS_DUPLICATE.get(decision.casefold())
        if unknown := [id_ for id_ in ids if id_ not in positions]:
            problems.append(f"{row.where}: the bank has no query {unknown[0]!r}. Mend or remove the row.")
        elif ids[0] == ids[1]:
            problems.append(f"{row.where}: {ids[0]!r} is paired with itself. Name two queries.")
        elif ruling is not None:
            first, second = sorted(positions[id_] for id_ in ids)
            if rulings.setdefault((first, second), ruling) != ruling:
                problems.append(f"{row.where}: an earlier row rules the other way on this pair. Keep one.")
        elif decision:
            problems.append(f"{row.where}: unknown decision {decision!r}. Write duplicate or distinct.")
    refuse_violations(problems)
    return rulings


@dataclass(frozen=True, slots=True)
class LikePair:
    first: BankQuery
    second: BankQuery
    score: float
    kind: str
    """exact, near, variant, or below_threshold for a pair that only a ruling names."""
    ruling: bool | None

    @property
    def by_rule(self) -> bool:
        return self.kind in ("exact", "near")

    @property
    def is_duplicate(self) -> bool:
        return self.by_rule if self.ruling is None else self.ruling


def like_pairs(queries: Sequence[BankQuery], threshold: Fraction, rulings: Rulings) -> list[LikePair]:
    sets = [token_set(query.text) for query in queries]
    copies = dict(_further_copies(queries, ruled=set(chain(*rulings))))
    searched = [frozenset() if position in copies else tokens for position, tokens in enumerate(sets)]
    found = set(islice(similar_pairs(searched, threshold), MOST_PAIRS + 1))
    if len(found) > MOST_PAIRS:
        raise InputError(
            f"Over {MOST_PAIRS:,} pairs of queries are alike at {float(threshold)}. "
            "Raise --similarity-threshold, or audit the bank in parts."
        )
    pairs = []
    for a, b in sorted(found | rulings.keys() | {(first, copy) for copy, first in copies.items()}):
        score = jaccard(sets[a], sets[b])
        kind = _kind(queries[a], queries[b], score) if score >= threshold else "below_threshold"
        pairs.append(LikePair(queries[a], queries[b], float(score), kind, rulings.get((a, b))))
    return pairs


def duplicate_exclusions(
    pairs: Sequence[LikePair], leaks: Mapping[BankQuery, Exclusion]
) -> dict[BankQuery, Exclusion]:
    """A row gives way to an earlier one that is kept. A held-out row gives way to any development one."""
    twins: dict[BankQuery, list[tuple[BankQuery, LikePair]]] = defaultdict(list)
    for pair in pairs:
        if pair.is_duplicate:
            keeper, later = sorted((pair.first, pair.second), key=_precedence)
            twins[later].append((keeper, pair))
    excluded: dict[BankQuery, Exclusion] = {}
    for query in sorted(twins.keys() - leaks.keys(), key=_precedence):
        for keeper, pair in sorted(twins[query], key=lambda twin: _precedence(twin[0])):
            seen_in_development = query.held_out and not keeper.held_out
            # An exact copy shares the fate of its original, even one that gave way to a third row.
            stands = keeper not in leaks and (keeper not in excluded or pair.kind == "exact")
            if seen_in_development or stands:
                kind = "heldout" if seen_in_development else pair.kind if pair.by_rule else "ruled"
                excluded[query] = Exclusion(
                    query_id=query.id,
                    reason=f"{kind}_duplicate",
                    detail=keeper.id,
                    adds=tokens_only_in(query.text, keeper.text),
                    lacks=tokens_only_in(keeper.text, query.text),
                )
                break
    return excluded


def _precedence(query: BankQuery) -> tuple[bool, int]:
    return query.held_out, query.position


def _kind(first: BankQuery, second: BankQuery, score: Fraction) -> str:
    if first["variant_group"] and first["variant_group"] == second["variant_group"]:
        return "variant"
    return "exact" if score == 1 and words(first.text) == words(second.text) else "near"


def _further_copies(queries: Sequence[BankQuery], ruled: set[int]) -> Iterator[tuple[int, int]]:
    copies: dict[tuple[object, ...], list[int]] = defaultdict(list)
    for query in queries:
        if query.position not in ruled:
            key = query.text, query.held_out, query["variant_group"], query["intent_stratum"], query["answer"]
            copies[key].append(query.position)
    for positions in copies.values():
        yield from ((position, positions[0]) for position in positions[COPIES_COMPARED:])
