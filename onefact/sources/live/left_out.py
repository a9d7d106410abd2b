"""Scholarly articles and Wikimedia's own pages, by the same list of classes that a store is built with."""

import tomllib
from collections.abc import Collection
from importlib.resources import files

_LIST = files("onefact.sources").joinpath("dump", "left_out.toml")
LEFT_OUT = frozenset(item for group in tomllib.loads(_LIST.read_text("utf-8")).values() for item in group)


def is_left_out(classes: Collection[object]) -> bool:
    return bool(classes) and LEFT_OUT.issuperset(classes)
