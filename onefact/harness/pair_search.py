"""Every pair of sets whose Jaccard similarity reaches a threshold, found exactly.

With tokens ordered rarest first, two sets that overlap enough must share a token near the front of both
(Bayardo, Ma and Srikant 2007). Sets are taken smallest first, so that only a very short front need be
indexed (Xiao, Wang, Lin and Yu 2008). All arithmetic is on whole numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import chain
from math import ceil


def similar_pairs(sets: Sequence[frozenset[str]], threshold: Fraction) -> Iterator[tuple[int, int]]:
    """Positions, the lower first, in no set order. The threshold must be above 0."""
    rank = _ranks(sets)
    by_size: dict[int, list[int]] = defaultdict(list)
    for position, tokens in enumerate(sets):
        by_size[len(tokens)].append(position)
    by_size.pop(0, None)

    indexes: dict[int, dict[int, list[int]]] = {}
    for size in sorted(by_size):
        own_index = indexes[size] = defaultdict(list)
        # For each size that a partner can have: its index, and the tokens that the two must share.
        partners = [
            (index.get, ceil(threshold / (1 + threshold) * (size + other)))
            for other, index in indexes.items()
            if other >= threshold * size
        ]
        indexed = size - partners[-1][1] + 1
        for position in by_size[size]:
            tokens = sets[position]
            rarest = sorted(map(rank.__getitem__, tokens))
            for holders, needed in partners:
                if lists := list(filter(None, map(holders, rarest[: size - needed + 1]))):
                    for other in set(chain(*lists)):
                        if len(tokens & sets[other]) >= needed:
                            yield min(position, other), max(position, other)
            for token in rarest[:indexed]:
                own_index[token].append(position)


def jaccard(one: frozenset[str], other: frozenset[str]) -> Fraction:
    shared = len(one & other)
    return Fraction(shared, len(one) + len(other) - shared)


def _ranks(sets: Sequence[frozenset[str]]) -> dict[Hashable, int]:
    uses = Counter(chain.from_iterable(sets))
    return {token: rank for rank, token in enumerate(sorted(uses, key=uses.__getitem__))}
