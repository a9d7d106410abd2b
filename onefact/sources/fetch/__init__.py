"""Builds a store of chosen items from a SPARQL endpoint or from Wikidata's entity API."""

from onefact.sources.fetch.fetching import FetchReport, fetch_store

__all__ = ["FetchReport", "fetch_store"]
