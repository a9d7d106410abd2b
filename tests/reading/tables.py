"""Reads the tables of cases in rules/, one file for each topic.

A table is named for the rule that it tests. Its keys are questions or claims, and its values their outcomes:

    "Who directed Undertow?" = "Ines Varga"
    "Who wrote Thornfield?" = "Edda Quill <- P50 P31"              # with the property of each record
    "Which countries border Trimark?" = "[Ostrany]"                # a closed list; "[Ostrany, ...]" is open
    "Who directed Zorblat?" = "declined unlinked_name"
    "Who financed Undertow?" = "declined no_relation: financed"    # with words that the detail must hold
    "Kesmet is in Ostrany." = "supported"                          # or "contradicted", "unknown no_fact"
    "Who directed Undertow? | Kenji Oda" = "contradicted"          # a question and someone's answer
    "Who directed Undertow? > Where was she born?" = "Dunmarrow"   # a question after its history

`facts` adds to world.toml, at the top of a file and again in a table. `policies`, `exact`, `crowded` and
`selective` may stand in either place too.
"""

import re
import tomllib
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from onefact import Answer, Decline
from onefact.reader import reader_over
from onefact.sources.memory import MemorySource
from tests.reading.world import PROPERTIES, WORLD

TODAY = date(2020, 6, 15)
_DEFAULTS = {"policies": ["full"], "exact": False, "crowded": False, "selective": False}
_VERDICTS = ("supported", "contradicted", "unknown ")


class Table(NamedTuple):
    topic: str
    rule: str
    facts: tuple[str, ...]
    outcomes: dict[str, str]
    policies: list[str]
    exact: bool
    crowded: bool
    selective: bool

    def source(self):
        return _source(self.facts, self.crowded, self.selective)

    def reader(self, policy):
        return _reader(self.source(), policy, self.exact)


@lru_cache(maxsize=4)
def _source(facts, crowded, selective):
    return MemorySource.from_text(PROPERTIES, WORLD, *facts, crowded=crowded, selective=selective)


@lru_cache(maxsize=4)
def _reader(source, policy, exact):
    return reader_over(source, policy=policy, exact=exact, today=TODAY)


def _tables(path):
    document = tomllib.loads(path.read_text(encoding="utf-8"))
    for rule, table in document.items():
        if isinstance(table, dict):
            facts = tuple(filter(None, (document.get("facts"), table.pop("facts", None))))
            options = {name: table.pop(name, document.get(name, usual)) for name, usual in _DEFAULTS.items()}
            yield Table(path.stem, rule, facts, table, **options)


TABLES = [
    table for path in sorted(Path(__file__).with_name("rules").glob("*.toml")) for table in _tables(path)
]


def outcomes(reader, expected):
    """What the reader makes of each case, written in as much detail as its expected outcome."""
    return {text: _written(_result(reader, text, outcome), outcome) for text, outcome in expected.items()}


def _result(reader, text, expected):
    if expected.startswith(_VERDICTS):
        return reader.check(*text.split(" | "))
    *history, question = re.split(r" > (?!\d)", text)
    return reader.ask(question, history=history)


def _written(result, expected):
    if isinstance(result, Answer):
        listed = f"[{result.answer}{'' if result.closed else ', ...'}]"
        outcome = listed if result.kind == "list" else result.answer
    else:
        words = expected.partition(": ")[2]
        status = "declined" if isinstance(result, Decline) else result.verdict
        outcome = f"{status} {result.reason or ''}".strip()
        outcome += f": {words if words in result.detail else result.detail}" if words else ""
    if " <- " in expected and not isinstance(result, Decline):
        outcome += " <- " + " ".join(record.property for record in result.records)
    return outcome
