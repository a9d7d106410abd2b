"""Confirms a class, occupation, genre or sex: "horror film", "actress"."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from onefact.model import ItemId
from onefact.reader.checks import ties
from onefact.reader.checks.verdicts import Confirmed, Doubt, Verdict
from onefact.reader.facts import Chain, Facts
from onefact.reader.lexicon.kinds import GENRE_ENDINGS, SEXES, Kind, kind_named
from onefact.relations import singular
from onefact.sources.protocol import INSTANCE_OF
from onefact.text import name_key

_LABEL_TAIL = re.compile(r" (?:of|in|with|for) .*")


def confirm_descriptor(
    words: tuple[str, ...], item: ItemId, facts: Facts, implied: Collection[tuple[str, ...]] = ()
) -> Verdict:
    """Every word must be borne out, alone or in a term with its neighbours.

    `implied` holds terms that the relation itself supplies: whoever is a book's author is an author.
    """
    refuted = False
    for start in range(len(words)):
        term = words[start:]
        verdict = _confirm_term(term, item, facts, is_head=True)
        if verdict is Doubt.UNKNOWN and term in implied:
            verdict = Confirmed()
        refuted |= verdict is Doubt.REFUTED
        before = _confirm_modifiers(words[:start], item, facts)
        if isinstance(verdict, Confirmed) and before is not None:
            return Confirmed(before + verdict.records)
        if kind_named(term):
            break
    return Doubt.REFUTED if refuted else Doubt.UNKNOWN


def _confirm_modifiers(words: tuple[str, ...], item: ItemId, facts: Facts) -> Chain | None:
    for end in range(len(words), 0, -1):
        verdict = _confirm_term(words[:end], item, facts, is_head=False)
        if (
            isinstance(verdict, Confirmed)
            and (rest := _confirm_modifiers(words[end:], item, facts)) is not None
        ):
            return verdict.records + rest
    return None if words else ()


def _confirm_term(words: tuple[str, ...], item: ItemId, facts: Facts, *, is_head: bool) -> Verdict:
    kind = kind_named(words)
    if kind is None:
        return _match_labels(words, item, facts, is_head=is_head)
    verdict = confirm_kind(kind, item, facts)
    if not isinstance(verdict, Confirmed) and not is_head:
        return _match_labels(words, item, facts, is_head=False)
    return verdict


def confirm_kind(kind: Kind, item: ItemId, facts: Facts) -> Verdict:
    sex = _confirm_sex(kind.sex, item, facts) if kind.sex else Confirmed()
    forms = facts.statements(item, ties.GENRES) if kind.unless and kind.category == "book" else []
    stated = {statement.value for statement in (*facts.described(item, INSTANCE_OF), *forms)}
    if sex is Doubt.REFUTED or (not kind.unless.isdisjoint(stated)):
        return Doubt.REFUTED
    if not (kind.classes or kind.occupations or kind.having):
        return sex
    chain = next(_evidence(kind, item, facts), None)
    if chain is not None:
        return Confirmed(chain + sex.records) if isinstance(sex, Confirmed) else sex
    if kind.category and not facts.may_be(item, (kind.category,)):
        return Doubt.REFUTED
    # Classes are few and nearly always given; a list of occupations is never whole.
    closed = kind.category not in (None, "concept") and not kind.occupations and facts.categories(item)
    return Doubt.REFUTED if closed else Doubt.UNKNOWN


def _evidence(kind: Kind, item: ItemId, facts: Facts) -> Iterator[Chain]:
    for ancestor, chain in facts.classes(item).items():
        if ancestor in kind.classes and len(chain) <= kind.steps + 1:
            yield chain
    for statement in facts.described(item, INSTANCE_OF):
        label = _without_tail(facts.label(statement.value)) if isinstance(statement.value, str) else ""
        # A registration county is a county, but not every "… country" is what "which country" asks for.
        if label == kind.name or (
            label.endswith(" " + kind.name) and kind.category == "place" and not kind.whole
        ):
            yield (statement,)
    yield from (
        (statement,)
        for statement in facts.statements(item, kind.having)
        if not kind.values or statement.value in kind.values
    )
    callings = facts.statements(item, ties.CALLINGS) if kind.occupations else []
    yield from ((statement,) for statement in callings if statement.value in kind.occupations)
    for statement in callings:
        if isinstance(statement.value, str):
            if _without_tail(facts.label(statement.value)) == kind.name:
                yield (statement,)
            for ancestor, chain in facts.superclasses(statement.value).items():
                if ancestor in kind.occupations and len(chain) == 1:
                    yield statement, *chain


def _confirm_sex(sex: str, item: ItemId, facts: Facts) -> Verdict:
    statements = [s for s in facts.edge(item, ties.SEX).statements if not s.outranked]
    if found := [statement for statement in statements if statement.value in SEXES[sex]]:
        return Confirmed((found[0],))
    return Doubt.REFUTED if any(isinstance(s.value, str) for s in statements) else Doubt.UNKNOWN


def _match_labels(words: tuple[str, ...], item: ItemId, facts: Facts, *, is_head: bool) -> Verdict:
    term = " ".join((*words[:-1], singular(words[-1])))
    chains = [chain for chain in facts.classes(item).values() if len(chain) <= 2]
    chains += [(statement,) for statement in facts.statements(item, (*ties.CALLINGS, *ties.GENRES))]
    labelled = [(facts.label(value), chain) for chain in chains if isinstance(value := chain[-1].value, str)]
    for label, chain in labelled:
        name = _without_tail(label)
        if name == term or (
            len(chain) == 1 and name.endswith(" " + term) and chain[0].property not in ties.GENRES
        ):
            return Confirmed(chain)
        if len(chain) == 1 and name.startswith(term + " "):
            ending = name[len(term) + 1 :]
            if ending in GENRE_ENDINGS or (not is_head and kind_named(tuple(ending.split()))):
                return Confirmed(chain)
    return Doubt.UNKNOWN


@lru_cache(maxsize=1 << 12)
def _without_tail(label: str | None) -> str:
    """ "county" from "county of Texas"."""
    return _LABEL_TAIL.sub("", name_key(label or ""))
