"""The phrases that name relations, from the source's labels and aliases and from the allowlist.

A phrase stands between two things: "X *flows into* Y". A noun is the phrase "X is the *capital of* Y".
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from onefact.allowlists import Allowlist, Category, Relation, spelt_out
from onefact.model import Property, PropertyId
from onefact.relations.stems import is_gerund, is_past, stem
from onefact.support.data import data_beside
from onefact.text import name_key

_LOCATING = data_beside(__file__, "locating.toml")
ENCLOSING: list[PropertyId] = _LOCATING["enclosing"]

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
    if_named: tuple[Category, ...] = ()
    """Further categories of subject, if the question names the subject's kind."""
    never_of: tuple[str, ...] = ()
    """Kinds of subject of which the phrase says more than the property does."""
    shares: PropertyId | None = None
    """The value must have every value that the subject has for this property."""
    many: bool = False
    """Under this phrase the relation has many values, whatever it has under others."""
    is_open: bool = False
    """The phrase is true of more than the property lists, so no list under it is closed."""
    open_for: tuple[Category, ...] = ()
    """The same, for subjects of these categories only."""
    spread: int = 0
    """The years by which a date that is true under this phrase may differ from the stated one."""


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
        own_names = spelt_out([*([named.label] if named else []), *relation.nouns])
        plain = Sense(
            relation, True, (), nouns=frozenset(tuple(name_key(noun).split()) for noun in own_names)
        )
        rules = _rules_by_phrase(relation)
        for typed, words, left_is_subject in _phrases(relation, named):
            fields = rules.get(_stems(typed), {}) if rules else {}
            is_label = named is not None and typed == named.label
            for wording, turned in (
                [(words, False), (words, True)] if _is_mutual(relation) else _voices(words)
            ):
                root.add(
                    wording,
                    plain._replace(left_is_subject=left_is_subject != turned, is_label=is_label, **fields),
                )
        if relation.id in ENCLOSING or relation.id in _LOCATING["adjoining"]:
            _add_locating(root, plain._replace(is_locating=True))
    return root


def _is_mutual(relation: Relation) -> bool:
    return relation.direction == "symmetric"


def _rules_by_phrase(relation: Relation) -> dict[tuple[str, ...], dict[str, Any]]:
    """The fields of `Sense` that the allowlist sets for particular phrases, by each phrase's stems."""
    tables: dict[str, Mapping[str, Any]] = {
        "subjects": relation.only,
        "needs": relation.needs,
        "if_named": relation.if_named,
        "never_of": relation.never_of,
        "shares": relation.shares,
        "open_for": relation.open_for,
        "spread": relation.spread,
        "many": dict.fromkeys(relation.many, True),
        "is_open": dict.fromkeys(relation.open, True),
    }
    rules: dict[tuple[str, ...], dict[str, Any]] = {}
    for name, table in tables.items():
        for pattern, value in table.items():
            for phrase in spelt_out([pattern]):
                rules.setdefault(_stems(phrase), {})[name] = value
    return rules


def _add_locating(root: Phrases, sense: Sense) -> None:
    relation = sense.relation
    subjects = relation.subjects if relation.id in _LOCATING["selective"] else ()
    groups: list[tuple[str, bool, tuple[Category, ...]]] = [
        ("forward", True, subjects),
        ("backward", False, subjects),
    ]
    if not subjects:
        groups += [("events", True, ("event",)), ("hosts", False, ("event",))]
    for group, left_is_subject, allowed in groups:
        located = sense._replace(left_is_subject=left_is_subject, subjects=allowed)
        for phrase in spelt_out(_LOCATING[group]):
            root.add(_words(phrase), located)


def _phrases(relation: Relation, named: Property | None) -> Iterator[tuple[str, tuple[str, ...], bool]]:
    excluded = set(map(_words, spelt_out(relation.exclude)))
    own = [(noun, (*_words(noun), _OF), False) for noun in spelt_out(relation.nouns)]
    own += [(phrase, _words(phrase), True) for phrase in spelt_out(relation.forward)]
    own += [(phrase, _words(phrase), False) for phrase in spelt_out(relation.backward)]
    own += [(adjective, (_HOW, *_words(adjective)), True) for adjective in spelt_out(relation.measures)]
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
