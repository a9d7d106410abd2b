"""Reads Wikidata's JSON dump: a file into chunks of lines, and a line into what a store keeps of it."""

from onefact.sources.dump.chunks import Dump, DumpChunk, open_dump
from onefact.sources.dump.entities import MalformedLine, ParsedItem, ParsedProperty, parse_line
from onefact.sources.dump.several import Dumps, open_dumps

__all__ = [
    "Dump",
    "DumpChunk",
    "Dumps",
    "MalformedLine",
    "ParsedItem",
    "ParsedProperty",
    "open_dump",
    "open_dumps",
    "parse_line",
]
