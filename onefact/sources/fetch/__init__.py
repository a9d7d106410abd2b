"""Builds a store of chosen items from Wikidata's entity API."""

from onefact.sources.fetch.fetching import FetchReport, fetch_store
from onefact.sources.fetch.gathering import FetchProgress

__all__ = ["FetchProgress", "FetchReport", "fetch_store"]
