"""What each question teaches the word models: the steps that lead from its names to its key."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from onefact.harness.scoring.facts import bearers
from onefact.linking import Mention, Sentence
from onefact.model import ItemId, Quantity, Statement, Text, Time
from onefact.reader.english.loose import (
    WITHIN,
    Sketch,
    kind_clues,
    relation_clues,
    step_name,
    subjects,
    word_clues,
)
from onefact.reader.ranking import RankedPipeline
from onefact.reader.ranking.proposals import NO_STEP
from onefact.relations import ENCLOSING
from onefact.sources import Edge
from onefact.sources.protocol import INSTANCE_OF
from onefact.text import name_key
from scripts.ranker.examples import Example, batches

ALWAYS = -1
"""The fold of a lesson that every fold learns from."""
_BEARERS, _GOLD_BEARERS = 4, 2
_LONG_LIST = 200
_TOUCHING = ("P206", "P4552", "P59", "P361", "P7959", *ENCLOSING)


class Lesson(NamedTuple):
    fold: int
    clues: list[str]
    labels: list[str]
    """Any one of these is right."""
    words: list[str]
    weight: float = 1.0


def lessons(pipeline: RankedPipeline, examples: Sequence[Example]) -> tuple[list[Lesson], list[Lesson]]:
    """Those for the relation model, and those for the kind model."""
    relations, kinds = [], []
    for batch in batches(examples):
        sketched = list(_sketched(pipeline, [example.question.text for example in batch]))
        named = bearers(pipeline.source, {gold for i, _, _ in sketched for gold in batch[i].question.golds})
        for index, sketch, names in sketched:
            example = batch[index]
            golds = example.question.golds
            items = {*example.question.gold_ids, *_best_known(golds, named)}
            for name, steps in _steps(pipeline, names, items, set(map(name_key, golds))).items():
                relations.append(_lesson(example.fold, sketch, name, steps or [NO_STEP]))
            if classes := _classes(pipeline, items, golds):
                kinds.append(Lesson(example.fold, kind_clues(sketch), classes, []))
    return relations, kinds


def wording_lessons(pipeline: RankedPipeline, rows: Sequence[dict]) -> Iterator[Lesson]:
    """From `simplequestions-train`, which gives each question's subject and step."""
    for batch in batches(rows):
        for index, sketch, names in _sketched(pipeline, [row["question"] for row in batch]):
            row = batch[index]
            name = next((n for n in names if any(c.item == row["subject_qid"] for c in n.candidates)), None)
            steps = _allowed(pipeline, step_name(row["property"], forward=not row["inverse"]))
            if name and steps:
                yield _lesson(ALWAYS, sketch, name, steps)._replace(weight=0.3)


def _lesson(fold: int, sketch: Sketch, name: Mention, steps: list[str]) -> Lesson:
    return Lesson(fold, relation_clues(sketch, name), steps, sorted(set(word_clues(sketch, name).values())))


def _sketched(pipeline: RankedPipeline, texts: Sequence[str]) -> Iterator[tuple[int, Sketch, list[Mention]]]:
    sentences = enumerate(map(pipeline.prepare, texts))
    sketches = {
        i: s for i, one in sentences if isinstance(one, Sentence) and (s := pipeline.guesser.sketch(one))
    }
    linked = pipeline.link([sketch.sentence for sketch in sketches.values()])
    for (index, sketch), mentions in zip(sketches.items(), linked, strict=True):
        yield index, sketch, subjects(sketch, mentions)


def _best_known(golds: Sequence[str], named: Mapping[str, tuple[list[str], bool]]) -> Iterator[ItemId]:
    return (item for gold in golds if gold in named for item in named[gold][0][:_GOLD_BEARERS])


def _allowed(pipeline: RankedPipeline, step: str) -> list[str]:
    return [
        one for one in (step, WITHIN if step in _TOUCHING else None) if one and one in pipeline.guesser.steps
    ]


def _steps(
    pipeline: RankedPipeline, names: Sequence[Mention], golds: set[ItemId], keys: set[str]
) -> dict[Mention, list[str]]:
    owners = {bearer.item for name in names for bearer in name.candidates[:_BEARERS]}
    steps: dict[ItemId, set[str]] = defaultdict(set)
    for owner, held in pipeline.source.statements_of(owners).items():
        for statement in held.statements:
            if statement.value in golds or _literal(statement) in keys:
                steps[owner].update(_allowed(pipeline, statement.property))
    inverse = {
        Edge(statement.value, statement.property, inverse=True)
        for held in pipeline.source.statements_of(golds).values()
        for statement in held.statements
        if statement.value in owners and f"^{statement.property}" in pipeline.guesser.steps
    }
    for edge, held in pipeline.source.statements(inverse).items():
        # That the key is one of a country's thousands of citizens teaches nothing.
        if held.complete and len(held.statements) <= _LONG_LIST:
            steps[edge.item].add(step_name(edge.property, forward=False))
    return {
        name: sorted(
            {step for one in name.candidates[:_BEARERS] if one.item not in golds for step in steps[one.item]}
        )
        for name in names
    }


def _literal(statement: Statement) -> str | None:
    match statement.value:
        case Time(year):
            return str(year)
        case Quantity(text) | Text(text):
            return name_key(text)
    return None


def _classes(pipeline: RankedPipeline, items: set[ItemId], golds: Sequence[str]) -> list[str]:
    if any(gold.isdigit() for gold in golds):
        return [Time.__name__, Quantity.__name__]
    held = pipeline.source.statements([Edge(item, INSTANCE_OF) for item in items]).values()
    return sorted({s.value for some in held for s in some.statements if isinstance(s.value, str)})
