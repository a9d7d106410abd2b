"""Words the reason for a decline, from the templates in messages.toml."""

from collections.abc import Callable, Mapping, Sequence

from onefact.model import Item, ItemId, Property, PropertyId, Value
from onefact.reader.decision.wording import MESSAGES, NOTES, value_text
from onefact.reader.logic.forms import Except, Join, Named, Node, TiedTo
from onefact.reader.logic.problems import Cause, Message, Problem
from onefact.reader.logic.traversal import anchor

_MAX_LISTED = 5
_MAX_NAMESAKES = 3


def problem_message(
    problem: Problem,
    words: Mapping[Node, str],
    subject: Named,
    item_of: Callable[[ItemId], Item | None],
    properties: Mapping[PropertyId, Property],
) -> Message:
    node, about = problem.node, problem.about
    said = words.get(node, "")
    if isinstance(node, TiedTo | Except | Join):
        said = words.get(node.steps[0] if isinstance(node, Join) else anchor(node), "")
    own = [step.property for step in node.steps if step.forward] if isinstance(node, Join) else []
    if len(own) == 1 and own[0] in properties:
        # The words as typed are often a fragment: "die in", "capital of".
        said = properties[own[0]].label
    is_place = isinstance(node, Join) and node.steps[0].locating
    is_typed = bool(subject.key) and about in subject.items
    if problem.cause in (Cause.NAMESAKES, Cause.SURNAME):
        values = "; ".join(_described(str(one), item_of) for one in problem.values[:_MAX_NAMESAKES])
    else:
        values = _listed(problem.values, item_of)
    detail = MESSAGES["problems"][problem.cause.name.lower()].format(
        words=NOTES["place"] if is_place else f'"{said}"' if said else NOTES["asked"],
        name=words.get(subject, "") if about is None or is_typed else _labelled(about, item_of),
        year=words[node.year] if isinstance(node, Join) and node.year else "",
        values=values,
        such_as=f": {values}" if values else "",
    )
    return Message(problem.reason, detail[0].upper() + detail[1:])


def _labelled(value: Value, item_of: Callable[[ItemId], Item | None]) -> str:
    text = value_text(value, item_of)
    return NOTES["unnamed"] if text == value else text


def _described(item_id: ItemId, item_of: Callable[[ItemId], Item | None]) -> str:
    item = item_of(item_id)
    description = f", {item.description}" if item and item.description else ""
    return f"{_labelled(item_id, item_of)} ({item_id}{description})"


def _listed(values: Sequence[Value], item_of: Callable[[ItemId], Item | None]) -> str:
    texts = dict.fromkeys(_labelled(value, item_of) for value in values[:_MAX_LISTED])
    return ", ".join(texts) + (" and more" if len(values) > _MAX_LISTED else "")
