import math
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from onefact import Answer, Reader, Reason
from onefact.model import Precision, Quantity, Time
from onefact.sources import Edge, starter
from onefact.sources.memory import MemorySource
from onefact.sources.protocol import Span
from onefact.sources.starter import open_starter
from onefact.sources.store import open_store
from onefact.text import name_key

FACTS = open_starter().facts
STATEMENTS = [s for item in FACTS.items.values() for group in item.statements.values() for s in group]
# Classes, occupations, casts, awards, offices and memberships: two true lists of these need share nothing.
OPEN = {"P31", "P279", "P106", "P161", "P166", "P39", "P463"}
PLACES = {"P19", "P20", "P131", "P159", "P276", "P740"}
METRES = {"Q828224": 1000, "Q174728": 0.01, "Q253276": 1609.344}


@pytest.fixture(scope="module")
def extract(extract_store):
    with closing(open_store(extract_store)) as source:
        yield source


def named(source, names):
    replies = source.names([Span(name_key(name), name) for name in names])
    return {candidate.item for reply in replies.values() for candidate in reply.candidates}


def agrees(extract, written, known):
    """Whether two values are the same, at the precision of the coarser."""
    match written.value, known:
        case Time() as ours, Time():
            places = max(min(ours.precision, known.precision) - Precision.DECADE, 0)
            return (ours.year, ours.month, ours.day)[:places] == (known.year, known.month, known.day)[:places]
        case Quantity() as ours, Quantity():
            first, second = (float(each.amount) * METRES.get(each.unit, 1) for each in (ours, known))
            return math.isclose(first, second, rel_tol=0.1 if written.moment else 0.02)
        case str() as ours, str() if written.property in PLACES:
            return ours in extract.describe([known]) or known in extract.describe([ours])
    return written.value == known


def test_every_id_bears_its_name_in_the_extract(extract):
    labels = {key: item.label for key, item in extract.describe(list(FACTS.items)).items()}
    strangers = [
        key
        for key, item in FACTS.items.items()
        if labels.get(key) != item.label and key not in named(extract, [item.label, *item.aliases])
    ]
    assert strangers == []


def test_facts_agree_with_the_extract_wherever_it_has_them(extract):
    """Its lists are samples, mixed with former values, so one value in common is agreement."""
    known = extract.statements({Edge(s.subject, s.property) for s in STATEMENTS if s.property not in OPEN})
    differing = {
        f"{edge.item} {edge.property}"
        for edge, reply in known.items()
        if not any(
            agrees(extract, written, theirs.value)
            for written in FACTS.items[edge.item].statements[edge.property]
            for theirs in reply.statements
        )
    }
    settled = tomllib.loads(Path(__file__).with_name("starter_differences.toml").read_text("utf-8"))
    assert differing == {entry for group in settled.values() for entry in group}


def test_the_lazy_starter_gives_what_a_full_parse_gives():
    files = Path(starter.__file__).parent.glob("*.toml")
    full, lazy = MemorySource.from_text(*(file.read_text("utf-8") for file in files)), open_starter()
    assert dict(FACTS.items) == full.facts.items
    names = [name for item in FACTS.items.values() for name in (item.label, *item.aliases)]
    spans = [Span(name_key(name), name) for name in [*names, "French"]]
    assert lazy.names(spans) == full.names(spans)
    edges = sorted({Edge(s.value, s.property, True) for s in STATEMENTS if isinstance(s.value, str)})[::20]
    assert {edge: reply.statements for edge, reply in lazy.statements(edges).items()} == {
        edge: reply.statements for edge, reply in full.statements(edges).items()
    }


@pytest.mark.parametrize("property_id", ["P47", "P26", "P3373"])
def test_a_mutual_relation_is_listed_on_both_sides(property_id):
    pairs = {(s.subject, s.value) for s in STATEMENTS if s.property == property_id}
    listing = {subject for subject, _ in pairs}
    assert [(a, b) for a, b in pairs if b in listing and (b, a) not in pairs] == []


@pytest.mark.parametrize(
    ("edge", "count", "complete"),
    [
        (Edge("Q183", "P47"), 9, True),  # Germany's neighbours
        (Edge("Q183", "P47", inverse=True), 9, True),
        (Edge("Q76", "P22", inverse=True), 2, True),  # Obama's children
        (Edge("Q937", "P40"), 0, False),  # Einstein's, which are left out
        (Edge("Q189505", "P161"), 3, False),  # the cast of Jaws
        (Edge("Q56005", "P57", inverse=True), 3, False),  # Ridley Scott's films
    ],
)
def test_only_a_full_list_is_marked_complete(edge, count, complete):
    reply = open_starter().statements([edge])[edge]
    assert (len(reply.statements), reply.complete) == (count, complete)


def test_every_property_label_and_alias_is_in_the_extract(extract):
    known = extract.properties(list(FACTS.properties))
    for key, written in FACTS.properties.items():
        assert written.label == known[key].label
        assert set(written.aliases) <= set(known[key].aliases)


def test_everything_mentioned_has_a_label():
    assert len(FACTS.items) > 1500
    assert {s.property for s in STATEMENTS} <= FACTS.properties.keys()
    assert all(item.label for item in FACTS.items.values())
    assert {s.value for s in STATEMENTS if isinstance(s.value, str)} <= FACTS.items.keys()


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Who directed Jaws?", "Steven Spielberg"),
        ("In which country is Timbuktu?", "Mali"),
        ("Tallinn is the capital of which country?", "Estonia"),
        ("Into which sea does the Danube flow?", "Black Sea"),
        ("WHO WROTE FRANKENSTEIN?", "Mary Shelley"),
        ("what is the currency of japan", "Japanese yen"),
        ("What is the official language of Brazil?", "Portuguese"),
        ("Who painted the Mona Lisa?", "Leonardo da Vinci"),
        ("What is the capital of the US state of Georgia?", "Atlanta"),
        ("Where was Obama born?", "Honolulu"),
        ("Who directed Titanic?", "James Cameron"),
        ("Who directed Star Wars?", "George Lucas"),
        ("What is the capital of Brazil?", "Brasília"),
        ("Who was the father of Elizabeth II?", "George VI"),
        ("Which continent is Hawaii in?", "Oceania"),
        ("Which continent is Teide in?", "Africa"),
    ],
)
def test_answers_say_that_they_come_from_the_starter(question, expected):
    result = Reader().ask(question)
    assert isinstance(result, Answer), result
    assert (result.answer, result.source) == (expected, "starter")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("What is the capital of Georgia?", Reason.AMBIGUOUS_NAME),
        ("Which state is Portland in?", Reason.AMBIGUOUS_NAME),
        ("What is the capital of South Africa?", Reason.SEVERAL_ANSWERS),
        ("What is the official language of Belgium?", Reason.SEVERAL_ANSWERS),
    ],
)
def test_namesakes_and_lists_are_declined(question, reason):
    assert Reader().ask(question).reason == reason


@pytest.mark.parametrize(
    "question",
    [
        "Which film did Orson Welles direct?",
        "Which novel did Jane Austen write?",
        "What is the occupation of Leonardo da Vinci?",
        "Who was the child of Francis Ford Coppola?",
        "Which river flows into the Black Sea?",
    ],
)
def test_the_one_value_that_the_starter_holds_does_not_look_unique(question):
    assert Reader(policy="checked").ask(question).status == "declined"


def test_a_class_is_confirmed_through_its_subclasses():
    assert Reader(policy="checked").ask("Which scientist discovered Uranus?").answer == "William Herschel"


def test_a_decline_says_how_to_reach_all_of_wikidata():
    detail = Reader().ask("What is the capital of Bhutan?").detail
    assert "starter" in detail
    assert "live" in detail
