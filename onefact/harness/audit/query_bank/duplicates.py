"""Pairs of like queries, a person's rulings on them, and which row of each gives way."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, islice
from pathlib import Path

from onefact.harness.audit.inputs import is_empty_file
from onefact.harness.audit.query_bank.bank import BankQuery
from onefact.harness.audit.query_bank.frame import refuse_violations
from onefact.harness.audit.query_bank.report import Exclusion
from onefact.harness.pair_search import jaccard, similar_pairs
from onefact.harness.token_sets import token_set, tokens_only_in, words
from onefact.support.errors import InputError
from onefact.support.tables import Column, read_table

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
