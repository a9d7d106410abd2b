"""Readers over the invented facts in world.toml, to which a test may add its own."""

from functools import lru_cache
from pathlib import Path

from onefact import Decline
from onefact.reader import reader_over
from onefact.sources.memory import MemorySource

POLICIES = ("strict", "checked")
PROPERTIES = Path(__file__).with_name("properties.toml").read_text(encoding="utf-8")
WORLD = Path(__file__).with_name("world.toml").read_text(encoding="utf-8")

ANSWERED = {
    "Who directed Undertow?": "Ines Varga",
    "Who directed the film Glass Orchard?": "Kenji Oda",
    "Who wrote Pilgrim's Almanac?": "Tomas Quill",
    'Who wrote "Salt and Cinders"?': "Tomas Quill",
    "Who is the author of Thornfield?": "Edda Quill",
    "Who painted Blue Harvesters?": "Mirela Stroud",
    "What is the capital of New Carvonia?": "Port Ellery",
    "What is Veldavia's currency?": "florin",
    "Kesmet is the capital of which country?": "Ostrany",
    "In which country is Saint Odrick?": "Veldavia",
    "In which city was Ines Varga born?": "Dunmarrow",
    "Into which sea does the Ulme flow?": "Pewter Sea",
    "Who was the father of Edda Quill?": "Tomas Quill",
    "Who is Kenji Oda's wife?": "Ines Varga",
}


@lru_cache(maxsize=6)
def source_with(facts="", crowded=False):
    return MemorySource.from_text(PROPERTIES, WORLD, facts, crowded=crowded)


@lru_cache(maxsize=6)
def reader_with(facts="", *, crowded=False, **options):
    return reader_over(source_with(facts, crowded), **options)


def ask(question, facts="", **options):
    return reader_with(facts, **options).ask(question)


def outcome(result):
    return result.answer if result else f"declined {result.reason}"


def check(question, expected, facts="", *, policies=POLICIES, **options):
    """`expected` is the answer's text, or a decline with its reason: "declined no_fact"."""
    for policy in policies:
        result = ask(question, facts, policy=policy, **options)
        assert outcome(result) == expected, (policy, result)


def check_declined(question, reason, facts="", *, policies=POLICIES, **options):
    for policy in policies:
        result = ask(question, facts, policy=policy, **options)
        assert isinstance(result, Decline), (policy, result)
        assert result.reason == reason, (policy, result)


def triples(answer):
    return [(record.subject, record.property, record.value) for record in answer.records]


def film(label, director="Q9104", *, number=9900, sitelinks=20):
    return (
        f'Q{number} = {{ label = "{label}", P31 = "Q11424", P57 = "{director}", sitelinks = {sitelinks} }}\n'
    )
