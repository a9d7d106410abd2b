"""The items that no source gives: scholarly works and Wikimedia's own pages."""

from collections.abc import Collection

from onefact.support.data import data_beside

_LISTS = data_beside(__file__, "left_out.toml")
SCHOLARLY = frozenset(_LISTS["scholarly"]["classes"])
PUBLICATION_TYPE: str = _LISTS["scholarly"]["property"]
WIKIMEDIA = frozenset(_LISTS["wikimedia"])


def is_left_out(classes: Collection[object], has_publication_type: bool) -> bool:
    """`classes` are the item's P31 values of the best rank."""
    if has_publication_type or not SCHOLARLY.isdisjoint(classes):
        return True
    return bool(classes) and WIKIMEDIA.issuperset(classes)
