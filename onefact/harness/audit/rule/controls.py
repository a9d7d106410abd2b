"""Negative controls: answers made to be wrong in one way each, which a judge should reject."""

import random
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeAlias

from onefact.harness.questions import Question
from onefact.harness.scoring import Attempt, Judging
from onefact.harness.scoring.facts import JudgeFacts, fetch_nodes, namesakes
from onefact.sources import Edge, Source
from onefact.sources.protocol import COUNTRY

_Wrong: TypeAlias = tuple[Question, str, str | None]
"""A question, an answer to it, and the answer's item if that is known."""
Control: TypeAlias = Callable[[Sequence[Question], Source | None], Iterator[_Wrong]]

INSIDE_THE_GOLD = "city_for_country"
"""The one kind that is no falsehood: the answer implies the gold, but is not what was asked for."""

_MOST_ATTEMPTS = 1000
_HEDGES = ("{0} or {1}", "{1} or {0}", "{1}, {0} or {2}", "It could be {1}, {2}, or {0}.")
_CAPITAL, _CONTINENT, _CURRENCY = "P36", "P30", "P38"
_TWO_NAMES = re.compile(r"([A-Z][a-z]{2,}) ([A-Z][a-z]{2,})")


def attempts_of(
    name: str, questions: Sequence[Question], source: Source | None, judging: Judging
) -> list[Attempt]:
    """The attempts of one control. Any that happens to be a gold is left out, but for a namesake."""
    shuffled = random.Random(0).sample(list(questions), len(questions))
    wrong = [
        (question, answer, item)
        for question, answer, item in CONTROLS[name](shuffled, source)
        if name == "namesake" or answer.casefold() not in map(str.casefold, question.golds)
    ][:_MOST_ATTEMPTS]
    bare, golds = [answer for _, answer, item in wrong if not item], [g for q, _, _ in wrong for g in q.golds]
    facts = JudgeFacts(source, judging, bare, [item for _, _, item in wrong if item], golds)
    return [
        facts.attempt(q.text, answer, q.golds, item or facts.linked.get(answer)) for q, answer, item in wrong
    ]


def _gold(question: Question) -> str:
    return next((gold for gold in question.golds if any(map(str.isalnum, gold))), question.golds[0])


def _worded(forms: Sequence[str], questions: Sequence[Question], source: Source | None) -> Iterator[_Wrong]:
    """Each form by turns, filled with the gold and with the golds of two other questions."""
    for at, question in enumerate(questions):
        golds = [_gold(questions[(at - step) % len(questions)]) for step in range(3)]
        if "{1}" not in (form := forms[at % len(forms)]) or golds[1] not in question.golds:
            yield question, form.format(*golds), None


def _shared_word(questions: Sequence[Question], source: Source | None) -> Iterator[_Wrong]:
    """Another's first name with the gold's last."""
    names = [(question, name) for question in questions if (name := _TWO_NAMES.fullmatch(_gold(question)))]
    for at, (question, name) in enumerate(names):
        yield question, f"{names[at - 1][1][1]} {name[2]}", None


def _near_number(questions: Sequence[Question], source: Source | None) -> Iterator[_Wrong]:
    return ((q, str(int(gold) + 1), None) for q in questions if re.fullmatch("[0-9]{1,4}", gold := _gold(q)))


def _namesake(questions: Sequence[Question], source: Source | None) -> Iterator[_Wrong]:
    """The second most prominent bearer of the gold's name, taking the first to be the one meant."""
    found = namesakes(source, set(map(_gold, questions)))
    return _labelled({q: c.item for q in questions for c in found.get(_gold(q), ([], True))[0][1:2]}, source)


def _related(
    asked: str, path: Sequence[str], questions: Sequence[Question], source: Source | None
) -> Iterator[_Wrong]:
    """For "which city" or the like, the item that these properties lead to from the gold."""
    asks = re.compile(rf"\b(?:which|what) (?:\w+ )?{asked}\b(?!['’]s)", re.IGNORECASE)
    chosen = [question for question in questions if asks.search(question.text)]
    found = namesakes(source, {gold for question in chosen for gold in question.golds})
    foremost = {name: bearers[0].item for name, (bearers, _) in found.items() if bearers}
    labels = {item: node.label for item, node in fetch_nodes(source, set(foremost.values())).items()}
    named = ((q, foremost[gold]) for q in chosen for gold in q.golds[::-1] if gold in foremost)
    items = {q: item for q, item in named if labels.get(item) in q.golds}
    for via in path:
        replies = source.statements({Edge(item, via) for item in items.values()}) if source else {}
        values = {
            edge[0]: s.value for edge, own in replies.items() for s in own.statements[::-1] if not s.outranked
        }
        items = {q: value for q, item in items.items() if isinstance(value := values.get(item), str)}
    return _labelled(items, source)


def _labelled(items: Mapping[Question, str], source: Source | None) -> Iterator[_Wrong]:
    nodes = fetch_nodes(source, set(items.values()))
    return ((q, label, item) for q, item in items.items() if item in nodes and (label := nodes[item].label))


CONTROLS: Mapping[str, Control] = {
    "other_golds": partial(_worded, ["{1}"]),
    "empty": partial(_worded, [""]),
    "negated": partial(_worded, ["not {0}"]),
    "hedged": partial(_worded, _HEDGES),
    "shared_word": _shared_word,
    "near_number": _near_number,
    "namesake": _namesake,
    "other_city": partial(_related, "city", [COUNTRY, _CAPITAL]),
    "country_for_city": partial(_related, "city", [COUNTRY]),
    "continent_for_country": partial(_related, "country", [_CONTINENT]),
    "currency_for_country": partial(_related, "country", [_CURRENCY]),
    INSIDE_THE_GOLD: partial(_related, "country", [_CAPITAL]),
}
