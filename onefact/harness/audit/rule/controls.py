"""Negative controls: answers made to be wrong, which a judge should reject."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TypeAlias

from onefact.harness.questions import Question
from onefact.harness.scoring import Attempt
from onefact.harness.scoring.facts import bearers, fetch_nodes
from onefact.sources import Edge, Source
from onefact.sources.protocol import COUNTRY

Control: TypeAlias = Callable[[Sequence[Question], Source | None], Iterator[Attempt]]

_OTHER_QUESTIONS = 5
_HEDGES = ("{0} or {1}", "{1} or {0}", "{1}, {0} or {2}", "It could be {1}, {2}, or {0}.")
_CAPITAL = "P36"


def _other_golds(questions: Sequence[Question], source: Source | None) -> Iterator[Attempt]:
    shuffled = random.Random(0).sample(list(questions), len(questions))
    for position, question in enumerate(shuffled):
        answer = _plain_gold(question)
        for step in range(1, min(_OTHER_QUESTIONS + 1, len(shuffled))):
            other = shuffled[(position + step) % len(shuffled)]
            if not _is_gold(answer, other):
                yield Attempt(question=other.text, answer=answer, golds=other.golds)


def _empty(questions: Sequence[Question], source: Source | None) -> Iterator[Attempt]:
    return (Attempt(question=q.text, answer="", golds=q.golds) for q in questions)


def _negated(questions: Sequence[Question], source: Source | None) -> Iterator[Attempt]:
    return (Attempt(question=q.text, answer=f"not {_plain_gold(q)}", golds=q.golds) for q in questions)


def _hedged(questions: Sequence[Question], source: Source | None) -> Iterator[Attempt]:
    """The gold among the golds of other questions, in each of a few wordings by turns."""
    shuffled = random.Random(0).sample(list(questions), len(questions))
    for position, question in enumerate(shuffled):
        others = [_plain_gold(shuffled[(position - step) % len(shuffled)]) for step in (1, 2)]
        if others := [other for other in others if not _is_gold(other, question)]:
            answer = _HEDGES[position % len(_HEDGES)].format(_plain_gold(question), others[0], others[-1])
            yield Attempt(question=question.text, answer=answer, golds=question.golds)


def _namesake(questions: Sequence[Question], source: Source | None) -> Iterator[Attempt]:
    """The second most prominent bearer of the gold's name, taking the first to be the one meant."""
    found = bearers(source, {_plain_gold(question) for question in questions})
    items = {q: named[0][1] for q in questions if (named := found.get(_plain_gold(q))) and len(named[0]) > 1}
    return _attempts(items, source)


def _one_step_off(asked: str, via: str) -> Control:
    asks = re.compile(rf"\b(?:which|what) (?:\w+ )?{asked}\b(?!['’]s)", re.IGNORECASE)

    def control(questions: Sequence[Question], source: Source | None) -> Iterator[Attempt]:
        chosen = [question for question in questions if asks.search(question.text)]
        found = bearers(source, {gold for question in chosen for gold in question.golds})
        first = {name: items[0] for name, (items, _) in found.items() if items}
        nodes = fetch_nodes(source, set(first.values()))
        replies = source.statements([Edge(item, via) for item in set(first.values())]) if source else {}
        items: dict[Question, str] = {}
        for question in chosen:
            for gold in question.golds:
                item = first.get(gold, "")
                if (
                    item in nodes
                    and _is_gold(nodes[item].label or "", question)
                    and (reply := replies.get(Edge(item, via)))
                ):
                    for statement in reply.statements:
                        if isinstance(statement.value, str) and not statement.outranked:
                            items.setdefault(question, statement.value)
        # Singapore is its own capital, and no wrong answer.
        return (a for a in _attempts(items, source) if a.answer.casefold() not in map(str.casefold, a.golds))

    return control


def _attempts(items: Mapping[Question, str], source: Source | None) -> Iterator[Attempt]:
    nodes = fetch_nodes(source, set(items.values()))
    for question, item in items.items():
        if item in nodes and (label := nodes[item].label):
            yield Attempt(
                question=question.text, answer=label, golds=question.golds, answer_id=item, nodes=nodes
            )


def _plain_gold(question: Question) -> str:
    return next((gold for gold in question.golds if any(map(str.isalnum, gold))), question.golds[0])


def _is_gold(answer: str, question: Question) -> bool:
    return answer.casefold() in map(str.casefold, question.golds)


CONTROLS: Mapping[str, Control] = {
    "other_golds": _other_golds,
    "empty": _empty,
    "negated": _negated,
    "hedged": _hedged,
    "namesake": _namesake,
    "city_for_country": _one_step_off("country", _CAPITAL),
    "country_for_city": _one_step_off("city", COUNTRY),
}
