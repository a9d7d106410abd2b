"""Errors, tables, atomic files and parallel work: nothing here knows about Wikidata."""
