"""The phrases that name relations, from the source's labels and aliases and from the allowlist.

A phrase stands between two things: "X *flows into* Y". A noun is the phrase "X is the *capital of* Y".
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple, TypeVar

from onefact.allowlists import Allowlist, Category, Relation, spelt_out
from onefact.model import Property, PropertyId
from onefact.relations.stems import is_gerund, is_past, stem
from onefact.support.data import data_beside
from onefact.text import name_key

_LOCATING = data_beside(__file__, "locating.toml")
ENCLOSING: list[PropertyId] = _LOCATING["enclosing"]

T = TypeVar("T")

_WORDS = data_beside(__file__, "words.toml")
_SILENT, _CLOSING_PREPOSITIONS = (frozenset(_WORDS[name].split()) for name in ("silent", "closing"))
_OF, _BY, _HOW = _WORDS["noun"], _WORDS["passive"], _WORDS["measure"]


class Sense(NamedTuple):
    """One meaning of a phrase."""

    relation: Relation
    left_is_subject: bool
    """Whether the thing before the phrase is the statement's subject."""
    subjects: tuple[Category, ...]
    """What the subject must be for the phrase to have this meaning; empty for anything."""
    needs: tuple[str, ...] = ()
    """Kinds, one of which the question must name for the phrase to have this meaning."""
    is_label: bool = False
    is_locating: bool = False
    """Named by a phrase such as "in", which all the relations that place a thing share."""
    nouns: frozenset[tuple[str, ...]] = frozenset()
    """The relation's own names: its label and the allowlist's nouns."""


@dataclass(slots=True)
class Phrases:
    """A trie of phrases, by stem."""

    senses: list[Sense] = field(default_factory=list)
    following: dict[str, "Phrases"] = field(default_factory=dict)

    def after(self, *words: str) -> "Phrases | None":
        node: Phrases | None = self
        for word in words:
            node = node and node.following.get(stem(word))
        return node

    def stems(self) -> set[str]:
        """The stem of every word in any phrase."""
        return set(self.following).union(*(node.stems() for node in self.following.values()))

    def add(self, words: tuple[str, ...], sense: Sense) -> None:
        node = self
        for word in words:
            if (key := stem(word)) not in node.following:
                node.following[key] = Phrases()
            node = node.following[key]
        if not any(old[:2] == sense[:2] for old in node.senses):
            node.senses.append(sense)


def index_phrases(allowlist: Allowlist, properties: Mapping[PropertyId, Property]) -> Phrases:
    root = Phrases()
    for relation in allowlist.relations.values():
        named = properties.get(relation.id)
        only, needs = _by_stems(relation.only), _by_stems(relation.needs)
        own_names = spelt_out([*([named.label] if named else []), *relation.nouns])
        nouns = frozenset(tuple(name_key(noun).split()) for noun in own_names)
        for typed, words, left_is_subject in _phrases(relation, named):
            stems = _stems(typed) if only or needs else ()
            is_label = named is not None and typed == named.label
            subjects = only.get(stems, ())
            sense = Sense(relation, left_is_subject, subjects, needs.get(stems, ()), is_label, nouns=nouns)
            for wording, turned in [(words, False)] if relation.direction == "symmetric" else _voices(words):
                root.add(wording, sense._replace(left_is_subject=not left_is_subject) if turned else sense)
                if relation.direction == "symmetric":
                    root.add(wording, sense._replace(left_is_subject=not left_is_subject))
        if relation.id in ENCLOSING or relation.id in _LOCATING["adjoining"]:
            subjects = relation.subjects if relation.id in _LOCATING["selective"] else ()
            for direction, left_is_subject in (("forward", True), ("backward", False)):
                for phrase in spelt_out(_LOCATING[direction]):
                    root.add(
                        _words(phrase),
                        Sense(relation, left_is_subject, subjects, is_locating=True, nouns=nouns),
                    )
    return root


def _phrases(relation: Relation, named: Property | None) -> Iterator[tuple[str, tuple[str, ...], bool]]:
    excluded = set(map(_words, spelt_out(relation.exclude)))
    own = [(noun, (*_words(noun), _OF), False) for noun in spelt_out(relation.nouns)]
    own += [(phrase, _words(phrase), True) for phrase in spelt_out(relation.forward)]
    own += [(phrase, _words(phrase), False) for phrase in spelt_out(relation.backward)]
    own += [(adjective, (_HOW, *_words(adjective)), True) for adjective in relation.measures]
    if named:
        own[:0] = _source_phrases(named.label, named.aliases if relation.aliases else ())
    return (entry for entry in own if entry[1] and _words(entry[0]) not in excluded)


def _source_phrases(label: str, aliases: tuple[str, ...]) -> Iterator[tuple[str, tuple[str, ...], bool]]:
    # A parenthesis limits an alias in a way that a question does not repeat: "artist (non-musical)".
    for text in (label, *(alias for alias in aliases if "(" not in alias)):
        words = _words(text)
        if words and words[-1] in _CLOSING_PREPOSITIONS:
            yield text, words, True
        # A bare verb does not say which way it runs, and "died" must not give "died of".
        elif words and (text == label or not (is_past(words[-1]) or is_gerund(words[-1]))):
            yield text, (*words, _OF), False


def _by_stems(table: Mapping[str, T]) -> dict[tuple[str, ...], T]:
    return {_stems(phrase): value for pattern, value in table.items() for phrase in spelt_out([pattern])}


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(map(stem, _words(phrase)))


def _voices(words: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], bool]]:
    """A phrase, and for a plain verb its other voice, which swaps the two things."""
    yield words, False
    if len(words) == 1 and words[0] not in _CLOSING_PREPOSITIONS:
        yield (*words, _BY), True
    elif len(words) == 2 and words[1] == _BY and is_past(words[0]):
        yield words[:1], True


@lru_cache(maxsize=1 << 12)
def _words(phrase: str) -> tuple[str, ...]:
    return tuple(word for word in name_key(phrase).split() if word not in _SILENT)
