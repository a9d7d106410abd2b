"""Fetches the facts that a judge may consult."""

from collections.abc import Collection, Iterable, Sequence

from onefact.harness.scoring.attempt import Attempt, Node
from onefact.harness.scoring.equivalent_v2 import committed_answer
from onefact.harness.scoring.judging import Judging
from onefact.model import Item
from onefact.sources import Source, Span
from onefact.sources.protocol import INSTANCE_OF, PLACE_PROPERTIES, SUBCLASS_OF, Candidate, NameKind
from onefact.text import name_key

_LONGEST_NAME = 250


def fetch_nodes(source: Source | None, items: Collection[str]) -> dict[str, Node]:
    if source is None or not items:
        return {}
    return {key: _node(item) for key, item in source.describe(sorted(items)).items()}


def _node(item: Item) -> Node:
    links = {
        via: tuple(
            statement.value
            for statement in item.statements[via]
            if isinstance(statement.value, str) and not (statement.outranked and via in PLACE_PROPERTIES)
        )
        for via in (INSTANCE_OF, SUBCLASS_OF, *PLACE_PROPERTIES)
        if via in item.statements
    }
    return Node(label=item.label, links=links)


def namesakes(source: Source | None, names: Collection[str]) -> dict[str, tuple[list[Candidate], bool]]:
    """The items that bear each name, most prominent first, and whether that is all of them."""
    if source is None:
        return {}
    spans = [
        Span(key, name) for name in sorted(names) if len(name) <= _LONGEST_NAME and (key := name_key(name))
    ]
    return {
        span.text: ([c for c in found.candidates if c.kind != NameKind.DEMONYM], found.complete)
        for span, found in (source.names(spans) if spans else {}).items()
    }


class JudgeFacts:
    """What a judge may consult about some answers, read from the source for all of them at once.

    Args:
        bare: The answers that are only text. One that exactly one item bears is taken for that item.
        ids: The items that the other answers, and the golds, are known to be.
    """

    def __init__(
        self,
        source: Source | None,
        judging: Judging,
        bare: Iterable[str],
        ids: Iterable[str],
        golds: Iterable[str],
    ) -> None:
        said = {text: committed_answer(text) if judging.reads_replies else text for text in bare}
        found = namesakes(source, {*said.values(), *(golds if judging.reads_replies else ())})
        unique = {
            name: items[0].item for name, (items, is_all) in found.items() if is_all and len(items) == 1
        }
        self.linked = {text: unique[name] for text, name in said.items() if name in unique}
        self._nodes = fetch_nodes(source, {*ids, *self.linked.values()})
        self._items = {
            name: items[0].item for name, (items, _) in found.items() if _has_likeliest(name, items)
        }

    def label(self, item: str | None) -> str | None:
        return self._nodes[item].label if item in self._nodes else None

    def attempt(self, question: str, answer: str, golds: tuple[str, ...], item: str | None) -> Attempt:
        return Attempt(
            question=question,
            answer=answer,
            golds=golds,
            answer_id=item,
            nodes=self._nodes,
            items=self._items,
        )


def _has_likeliest(name: str, items: Sequence[Candidate]) -> bool:
    """A number or a letter is no name, and "Georgia" could be either of two things."""
    is_name = len(name) > 1 and not name[0].isdigit()
    return is_name and bool(items) and all(items[0].sitelinks > 2 * rival.sitelinks for rival in items[1:2])
