"""The judging rule for a place that lies inside the gold. Frozen: a change needs a new name."""

import unicodedata
from collections.abc import Iterator, Mapping

from onefact.harness.scoring.attempt import Attempt, Node, Step, Verdict

_LOCATED_IN, _COUNTRY, _INSTANCE_OF, _SUBCLASS_OF = "P131", "P17", "P31", "P279"
_MAX_STEPS = 6
_MAX_CLASS_STEPS = 3
_STROKED = str.maketrans("øłđħı", "oldhi")
_PLACE_CLASSES = {
    "Q515": "city",
    "Q532": "village",
    "Q3957": "town",
    "Q4022": "river",
    "Q6256": "country",
    "Q8502": "mountain",
    "Q15284": "municipality",
    "Q15324": "body of water",
    "Q23397": "lake",
    "Q23442": "island",
    "Q41176": "building",
    "Q56061": "administrative territorial entity",
    "Q82794": "geographic region",
    "Q271669": "landform",
    "Q486972": "human settlement",
    "Q618123": "geographical feature",
    "Q811979": "architectural structure",
    "Q1549591": "big city",
    "Q2221906": "geographic location",
    "Q3624078": "sovereign state",
    "Q7930989": "city or town",
}


def adjudicate_v1(attempt: Attempt) -> Verdict:
    """Right if the answer is a place from which P131 and P17 lead, in 1 to 6 steps, to a gold's label.

    Labels are compared whole, with case and accents folded.
    """
    if attempt.answer_id is not None and _is_place(attempt.answer_id, attempt.nodes):
        golds = set(map(_fold, attempt.golds)) - {""}
        for chain in _chains(attempt.answer_id, attempt.nodes):
            if _fold(chain[-1].label or "") in golds:
                return Verdict(right=True, chain=chain)
    return Verdict(right=False)


def _is_place(item: str, nodes: Mapping[str, Node]) -> bool:
    # P17 alone proves nothing: currencies, languages and companies have it too.
    if _follow(item, _LOCATED_IN, nodes):
        return True
    classes = set(_follow(item, _INSTANCE_OF, nodes))
    for _ in range(_MAX_CLASS_STEPS):
        classes |= {parent for kind in classes for parent in _follow(kind, _SUBCLASS_OF, nodes)}
    return not classes.isdisjoint(_PLACE_CLASSES)


def _chains(start: str, nodes: Mapping[str, Node]) -> Iterator[tuple[Step, ...]]:
    """A shortest chain to each containing place, nearest first."""
    seen = {start}
    chains: list[tuple[Step, ...]] = [(Step(id=start, label=nodes[start].label),)]
    for _ in range(_MAX_STEPS):
        longer = []
        for chain in chains:
            for via in (_LOCATED_IN, _COUNTRY):
                for place in _follow(chain[-1].id, via, nodes):
                    if place in nodes and place not in seen:
                        seen.add(place)
                        longer.append((*chain, Step(id=place, label=nodes[place].label, via=via)))
        yield from longer
        chains = longer


def _follow(item: str, via: str, nodes: Mapping[str, Node]) -> list[str]:
    return sorted(nodes[item].links.get(via, ())) if item in nodes else []


def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_STROKED)
    return " ".join("".join(letter for letter in letters if not unicodedata.combining(letter)).split())
