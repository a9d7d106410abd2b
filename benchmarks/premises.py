"""Generates twin questions, one sound and one false, from a source's statements and without the reader."""

import random
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from onefact.model import Item, ItemId, Text, Time, Value
from onefact.sources.protocol import DEMONYM, INSTANCE_OF, PLACE_PROPERTIES, SUBCLASS_OF, Source, Span
from onefact.text import name_key

DATA = tomllib.loads(Path(__file__).with_name("false_premises.toml").read_text(encoding="utf-8"))
SEX, MALE, FEMALE = "P21", "Q6581097", "Q6581072"
MIN_YEARS_OFF, MAX_YEARS_OFF = 8, 40
TRIES = 8


class Template(NamedTuple):
    flaw: str
    subject: str
    asks: str
    text: str
    by: str = ""
    wrong: Sequence[str] = ()
    words: Sequence[str] = ()


class Twins(NamedTuple):
    template: Template
    sound: str
    false: str


TEMPLATES = [Template(**fields) for fields in DATA["templates"]]


class Graph:
    """Cached look-ups in a source."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.item, self.facts, self.bearers = cache(self._item), cache(self._facts), cache(self._bearers)
        self.classes = cache(self._classes)

    def _item(self, item: ItemId) -> Item:
        return self._source.describe([item]).get(item) or Item(item, None, None, 0, {})

    def _facts(self, item: ItemId) -> dict[str, list[Value]]:
        facts: dict[str, list[Value]] = {}
        for reply in self._source.statements_of([item]).values():
            for statement in reply.statements:
                facts.setdefault(statement.property, []).append(statement.value)
        return facts

    def _bearers(self, name: str) -> list[ItemId]:
        """Everything that has the name, with or without "the"."""
        keys = {name_key(text): text for text in (name, f"the {name}", name.removeprefix("The "))}
        replies = self._source.names([Span(*pair) for pair in keys.items()])
        return sorted({candidate.item for reply in replies.values() for candidate in reply.candidates})

    def _classes(self, item: ItemId) -> set[ItemId]:
        return self.reach(self.linked([item], INSTANCE_OF), SUBCLASS_OF)

    def linked(self, items: Iterable[ItemId], *properties: str) -> list[ItemId]:
        """The items that these have as values of the properties; of any property, if none is given."""
        return [
            value
            for item in items
            for key in properties or self.facts(item)
            for value in self.facts(item).get(key, ())
            if isinstance(value, str)
        ]

    def reach(self, start: Iterable[ItemId], *properties: str) -> set[ItemId]:
        found = edge = set(start)
        while edge := set(self.linked(edge, *properties)) - found:
            found = found | edge
        return found

    def mentions(self, items: Iterable[ItemId], word: str) -> bool:
        texts = (f"{item.label} {item.description}" for item in map(self.item, items))
        return any(word.lower() in text.lower() for text in texts)

    def may_be(self, item: ItemId, word: str) -> bool:
        """False only if the item has classes, and nothing about them or it suggests the type word."""
        classes = self.classes(item)
        related = not classes.isdisjoint(DATA["words"][word])
        return not classes or related or self.mentions([item, *self.linked([item], INSTANCE_OF)], word)


class Generator:
    """Fills templates. A false filler must be false of every namesake that the question could be about."""

    def __init__(self, source: Source, items: Iterable[ItemId], seed: int) -> None:
        self.graph, self.random = Graph(source), random.Random(seed)
        self.subjects: Mapping[str, list[ItemId]] = {kind: [] for kind in DATA["subjects"]}
        for item in items:
            classes = set(self.graph.linked([item], INSTANCE_OF))
            for kind, wanted in DATA["subjects"].items():
                if classes.intersection(wanted):
                    self.subjects[kind].append(item)

    def twins(self, template: Template) -> Iterator[Twins]:
        """Twins about the template's subjects, in random order."""
        needed = {template.asks, template.by} - {""}
        pool = [item for item in self.subjects[template.subject] if needed <= self.graph.facts(item).keys()]
        for item in self.random.sample(pool, len(pool)):
            name = self.graph.item(item).label
            if not name or "(" in name:
                continue
            if template.flaw == "relation":
                if other := self._unfit_name(template):
                    yield Twins(template, template.text.format(name=name), template.text.format(name=other))
                continue
            bearers = self.graph.bearers(name)
            rivals = [other for other in bearers if template.asks in self.graph.facts(other)]
            true, false = self._fillers(template, item, rivals, pool) if item in rivals else (None, None)
            if true and false:
                yield Twins(template, *(template.text.format(name=name, x=x) for x in (true, false)))

    def _fillers(
        self, template: Template, item: ItemId, rivals: list[ItemId], pool: list[ItemId]
    ) -> tuple[str | None, str | None]:
        answers, rival_answers = (self.graph.linked(items, template.asks) for items in ([item], rivals))
        match template.flaw:
            case "descriptor":
                return self._type_words(template, [item], rivals)
            case "asked kind":
                return self._type_words(template, answers, self.graph.reach(rival_answers, *PLACE_PROPERTIES))
            case "sex":
                sexes = {tuple(self.graph.linked([answer], SEX)) for answer in rival_answers}
                man, woman = template.words
                by_sex = {(MALE,): (man, woman), (FEMALE,): (woman, man)}
                return by_sex.get(sexes.pop(), (None, None)) if len(sexes) == 1 else (None, None)
        if not all(template.by in self.graph.facts(rival) for rival in rivals):
            return None, None
        if template.flaw == "year":
            return self._years(template, item, rivals)
        return self._names(template, item, rivals, pool)

    def _first(self, choices: Sequence[str], fits: Callable[[str], object]) -> str | None:
        return next(filter(fits, self.random.sample(choices, min(TRIES, len(choices)))), None)

    def _type_words(
        self, template: Template, things: list[ItemId], possible: Iterable[ItemId]
    ) -> tuple[str | None, str | None]:
        direct = self.graph.linked(things[:1], INSTANCE_OF)
        true = next((word for word, classes in DATA["words"].items() if classes[0] in direct), None)
        return true, self._first(
            template.wrong, lambda word: not any(self.graph.may_be(thing, word) for thing in possible)
        )

    def _years(self, template: Template, item: ItemId, rivals: list[ItemId]) -> tuple[str | None, str | None]:
        def years(values: Iterable[Value]) -> list[int]:
            return [value.year for value in values if isinstance(value, Time)]

        true = min(years(self.graph.facts(item)[template.by]), default=0)
        if true < 1000 + MAX_YEARS_OFF:
            return None, None
        known = [
            year for rival in rivals for values in self.graph.facts(rival).values() for year in years(values)
        ]
        earlier = [str(year) for year in range(true - MAX_YEARS_OFF, true)]
        return str(true), self._first(
            earlier, lambda false: all(abs(int(false) - year) >= MIN_YEARS_OFF for year in known)
        )

    def _names(
        self, template: Template, item: ItemId, rivals: list[ItemId], pool: list[ItemId]
    ) -> tuple[str | None, str | None]:
        graph = self.graph
        tied = set(rivals) | graph.reach(graph.linked(rivals), *PLACE_PROPERTIES)
        tied |= graph.reach(graph.linked(rivals, template.by), SUBCLASS_OF)

        def name_from(subject: ItemId) -> str | None:
            for value in graph.linked([subject], template.by)[:1]:
                if template.flaw != "nationality":
                    return graph.item(value).label
                return next(
                    (t.text for t in graph.facts(value).get(DEMONYM, ()) if isinstance(t, Text)), None
                )
            return None

        def gives_false_name(subject: ItemId) -> bool:
            name = name_from(subject)
            return bool(name and tied.isdisjoint(graph.bearers(name)) and not graph.mentions(rivals, name))

        other = self._first(pool, gives_false_name)
        return name_from(item), other and name_from(other)

    def _unfit_name(self, template: Template) -> str | None:
        """The name of a thing of a wrong kind, none of whose bearers has the relation or the right kind."""
        graph, right_kind = self.graph, DATA["subjects"][template.subject]

        def is_unfit(item: ItemId) -> bool:
            name = graph.item(item).label
            return bool(name) and all(
                template.asks not in graph.facts(bearer) and graph.classes(bearer).isdisjoint(right_kind)
                for bearer in graph.bearers(name)
            )

        item = self._first(self.subjects[self.random.choice(template.wrong)], is_unfit)
        return item and graph.item(item).label


def generate(source: Source, items: Iterable[ItemId], pairs: int, seed: int) -> list[Twins]:
    """Up to `pairs` twins with distinct false questions, taken from the templates in turn."""
    generator, found = Generator(source, items, seed), {}
    streams = [generator.twins(template) for template in TEMPLATES]
    while streams and len(found) < pairs:
        for stream in list(streams):
            if twins := next(stream, None):
                found.setdefault(twins.false, twins)
            else:
                streams.remove(stream)
    return list(found.values())[:pairs]
