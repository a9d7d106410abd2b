"""Reads Wikidata's JSON dump: a file into chunks of lines, and a line into what a store keeps of it."""
