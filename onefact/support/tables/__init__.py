"""The one reader and writer of users' files. docs/files.md lists the forms and limits."""

from onefact.support.tables.decoding import AnyPath, assumed_encoding, read_text
from onefact.support.tables.json_stream import read_json
from onefact.support.tables.reading import read_table
from onefact.support.tables.rows import Column, Row, as_id, as_text, choose_columns
from onefact.support.tables.writing import csv_text

__all__ = [
    "AnyPath",
    "Column",
    "Row",
    "as_id",
    "as_text",
    "assumed_encoding",
    "choose_columns",
    "csv_text",
    "read_json",
    "read_table",
    "read_text",
]
