"""Turns descriptor words, such as "horror film", into an `IsA` test."""

import re
from collections.abc import Iterator
from functools import lru_cache

from onefact.model import PropertyId
from onefact.reader.english.vocabulary import LISTS, head_kind, kind_named
from onefact.reader.logic.forms import Class, IsA, Label
from onefact.reader.logic.kinds import SYNONYMS, Kind
from onefact.relations import singular

_GENRE_ENDINGS = frozenset(LISTS["genre_endings"])
_KIND_ENDINGS = _GENRE_ENDINGS.union(SYNONYMS, (f"{kind}s" for kind in SYNONYMS))


@lru_cache(maxsize=1 << 12)
def is_a(
    words: tuple[str, ...],
    implying: tuple[tuple[tuple[str, ...], PropertyId], ...] = (),
    *,
    presumed: bool = False,
) -> IsA:
    """Every way to cut the words into modifiers and a head. A head is no shorter than the kind it names.

    Words that are `presumed` only help to say which thing is meant, so a wider kind confirms them.
    """
    alternatives: list[tuple[Class, ...]] = []
    for start in range(len(words)):
        term, kind = words[start:], _kind(words[start:], presumed)
        implied_by = frozenset(relation for ending, relation in implying if ending == term)
        # A "sovereign state" is no state, nor an "island country" an island: such kinds need their classes.
        is_level = kind and (kind.family in ("country", "division") or kind.capital_of or kind.described_as)
        described = "" if is_level else f"(?:.* )?{_term(term)}"
        head = Class(kind, None if kind else _label(term, _GENRE_ENDINGS), implied_by, described)
        alternatives += [(*modifiers, head) for modifiers in _modifiers(words[:start])]
        if kind:
            break
    return IsA(tuple(alternatives), head_kind(words))


def _kind(words: tuple[str, ...], presumed: bool) -> Kind | None:
    kind = kind_named(words)
    if kind is None or presumed:
        return kind and (kind.presumed or kind)
    return None if _label(words, frozenset()).key in kind.narrower else kind


def _modifiers(words: tuple[str, ...]) -> Iterator[tuple[Class, ...]]:
    if not words:
        yield ()
    for end in range(len(words), 0, -1):
        first = Class(
            kind_named(words[:end]),
            _label(words[:end], _KIND_ENDINGS),
            described=f"(?:.* )?{_term(words[:end])}(?: .*)?",
        )
        yield from ((first, *rest) for rest in _modifiers(words[end:]))


def _term(words: tuple[str, ...]) -> str:
    return re.escape(" ".join((*words[:-1], singular(words[-1]))))


def _label(words: tuple[str, ...], endings: frozenset[str]) -> Label:
    return Label(" ".join((*words[:-1], singular(words[-1]))), endings)
