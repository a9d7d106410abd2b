"""Reads the traits by which a pronoun or a noun picks a thing out."""

from collections.abc import Sequence

from onefact.linking import is_close
from onefact.model import ItemId
from onefact.reader.executor import properties
from onefact.reader.executor.facts import Facts, remembered
from onefact.reader.logic.context import Traits
from onefact.reader.logic.kinds import KINDS
from onefact.sources import Candidate

_MAX_BEARERS = 4
_SEXES = ("man", "woman")
_KINDS_OF: dict[object, list[str]] = {}
for _kind in KINDS.values():
    for _id in _kind.classes | _kind.occupations | (_kind.sexes if _kind.name in _SEXES else set()):
        _KINDS_OF.setdefault(_id, []).append(_kind.name)


def likely_bearers(candidates: Sequence[Candidate]) -> list[Candidate]:
    return [one for one in candidates[:_MAX_BEARERS] if is_close(one, candidates[0])]


def traits_of(candidates: Sequence[Candidate], facts: Facts) -> Traits:
    """The label of the first bearer, with the categories and kinds of all likely ones."""
    each = [_traits(facts, one.item) for one in likely_bearers(candidates)] or [Traits()]
    return Traits(
        each[0].label,
        each[0].categories.union(*(one.categories for one in each)),
        each[0].kinds.union(*(one.kinds for one in each)),
    )


@remembered
def _traits(facts: Facts, item: ItemId) -> Traits:
    stated = facts.statements(item, (properties.SEX, properties.CALLINGS[0]))
    kinds = {name for statement in stated for name in _KINDS_OF.get(statement.value, ())}
    for one, chain in facts.classes(item).items():
        kinds.update(name for name in _KINDS_OF.get(one, ()) if len(chain) <= KINDS[name].steps + 1)
    return Traits(facts.label(item) or "", facts.categories(item), frozenset(kinds))
