"""Scholarly articles and Wikimedia's own pages, by the same list of classes that a store is built with."""

from collections.abc import Collection

from onefact.sources import left_out

LEFT_OUT = left_out.SCHOLARLY | left_out.WIKIMEDIA


def is_left_out(classes: Collection[object]) -> bool:
    return left_out.is_left_out(classes, False)
