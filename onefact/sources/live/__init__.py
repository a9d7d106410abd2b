"""Wikidata through a SPARQL endpoint, with a cache and recordings."""

from onefact.sources.live.opening import open_live
from onefact.sources.live.source import LiveSource

__all__ = ["LiveSource", "open_live"]
