"""Obscure namesakes for every short run of words, as the whole of Wikidata has and the extract lacks."""

import json
import random
import shutil
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from isal import igzip

from onefact.text import WORD, name_key, tidy

FIRST_DECOY = 900_000_000
LONGEST_RUN = 5
MOST_SITELINKS = 20

_WIKIS = [
    f"{code}wiki"
    for code in [
        "ceb",
        "sv",
        "war",
        "de",
        "fr",
        "nl",
        "it",
        "es",
        "pl",
        "pt",
        "ru",
        "uk",
        "ca",
        "fi",
        "no",
        "cs",
        "hu",
        "ro",
        "da",
        "eu",
    ]
]
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_HUMAN, _COUNTRY = "Q5", "Q6256"


class Kind(NamedTuple):
    item_class: str
    relation: str
    value_class: str


KINDS = {
    "song": Kind("Q7366", "P175", _HUMAN),
    "film": Kind("Q11424", "P57", _HUMAN),
    "book": Kind("Q7725634", "P50", _HUMAN),
    "village": Kind("Q532", "P17", _COUNTRY),
}


def is_decoy(value: str) -> bool:
    return value[:1] == "Q" and value[1:].isdigit() and int(value[1:]) >= FIRST_DECOY


def word_runs(questions: Iterable[str]) -> dict[str, str]:
    """Each run of one to five words by its key. "Peru's" also gives "Peru", the subject's real name."""
    runs: dict[str, str] = {}
    for question in questions:
        words = WORD.findall(tidy(question))
        for start in range(len(words)):
            for end in range(start + 1, min(start + LONGEST_RUN, len(words)) + 1):
                run = " ".join(words[start:end])
                for name in (run, run.removesuffix("'s").removesuffix("'S")):
                    runs.setdefault(name_key(name), name)
    return runs


def sitelinks(chance: random.Random) -> int:
    """Heavy-tailed: one in eight has more than 3, and n of those is as likely as 1/n."""
    if chance.random() >= 1 / 8:
        return chance.randint(1, 3)
    counts = range(4, MOST_SITELINKS + 1)
    return chance.choices(counts, [1 / count for count in counts])[0]


def decoys(questions: Iterable[str], seed: int) -> Iterator[dict[str, Any]]:
    """Two dump records for each run: its namesake, and a performer, director, author or country."""
    numbers = count(FIRST_DECOY)
    for key, name in word_runs(questions).items():
        # Seeded by name, so that a smaller run meets the same decoys as the full one.
        chance = random.Random(f"{seed} {key}")
        description, kind = chance.choice(list(KINDS.items()))
        own_name = " ".join("".join(chance.choices(_SYLLABLES, k=4)).title() for _ in range(2))
        value = _item(next(numbers), own_name, sitelinks(chance), {"P31": kind.value_class})
        claims = {"P31": kind.item_class, kind.relation: value["id"]}
        yield value
        yield _item(next(numbers), name, sitelinks(chance), claims) | {"descriptions": _english(description)}


def write_crowded_dump(extract: Path, questions: Iterable[str], seed: int, output: Path) -> None:
    with igzip.open(extract, "rb") as real, igzip.open(output, "wb", compresslevel=1) as crowded:
        crowded.write(real.readline())
        crowded.writelines(f"{json.dumps(record)},\n".encode() for record in decoys(questions, seed))
        shutil.copyfileobj(real, crowded)


def _item(number: int, label: str, sitelinks: int, claims: dict[str, str]) -> dict[str, Any]:
    return {
        "type": "item",
        "id": f"Q{number}",
        "labels": _english(label),
        "claims": {key: [_statement(key, value)] for key, value in claims.items()},
        "sitelinks": {wiki: {"site": wiki, "title": label} for wiki in _WIKIS[:sitelinks]},
    }


def _statement(property_id: str, value: str) -> dict[str, Any]:
    item = {"entity-type": "item", "numeric-id": int(value[1:]), "id": value}
    snak = {
        "snaktype": "value",
        "property": property_id,
        "datavalue": {"value": item, "type": "wikibase-entityid"},
        "datatype": "wikibase-item",
    }
    return {"mainsnak": snak, "type": "statement", "rank": "normal"}


def _english(text: str) -> dict[str, Any]:
    return {"en": {"language": "en", "value": text}}
