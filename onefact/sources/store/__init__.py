"""The store: one read-only SQLite file, built from a dump."""

from typing import TYPE_CHECKING, Any

from onefact.sources.store.checksum import check_store
from onefact.sources.store.source import StoreSource, open_store

if TYPE_CHECKING:
    from onefact.sources.store.build import build_store

__all__ = ["StoreSource", "build_store", "check_store", "open_store"]


def __getattr__(name: str) -> Any:
    # Reading a store should not wait for the builder's imports.
    if name == "build_store":
        from onefact.sources.store.build import build_store

        return build_store
    raise AttributeError(name)
