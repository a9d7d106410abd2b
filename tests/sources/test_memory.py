import pytest

from onefact import InputError
from onefact.model import Blank, Precision, Property, Quantity, Text, Time
from onefact.sources import Edge, NameKind, Span, protocol
from onefact.sources.memory import MemorySource
from onefact.text import name_key


def span(text):
    return Span(name_key(text), text)


def only(reply):
    (value,) = reply.values()
    return value


def statements(written):
    return only(MemorySource.from_text(f"Q1.P1 = {written}").statements([Edge("Q1", "P1")])).statements


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ('"Q2"', "Q2"),
        ('"Q2 Earth"', "Q2"),
        ('"Quito"', Text("Quito")),
        ('"<unknown>"', Blank.UNKNOWN),
        ('"<none>"', Blank.NONE),
        ("-44", Time(-44)),
        ("1975-06-20", Time(1975, 6, 20, Precision.DAY)),
        ("{ year = 1975, month = 6 }", Time(1975, 6, 0, Precision.MONTH)),
        ("{ year = 1200, precision = 7, julian = true }", Time(1200, 0, 0, Precision.CENTURY, julian=True)),
        ('{ amount = 8848.86, unit = "Q11573 metre" }', Quantity("8848.86", "Q11573")),
        ("{ amount = 79 }", Quantity("79")),
    ],
)
def test_values(written, value):
    assert [statement.value for statement in statements(written)] == [value]


def test_ranks_and_qualifiers():
    current, former = statements(
        """[{ value = "Q2", start = 1763, end = "<unknown>", moment = 1900, P518 = true },
            { value = "Q3", rank = "preferred" }, { value = "Q4", rank = "deprecated" }]"""
    )
    assert (current.value, current.preferred, current.outranked) == ("Q3", True, False)
    assert (former.value, former.outranked, former.partial) == ("Q2", True, True)
    assert (former.start, former.end, former.moment) == (Time(1763), Blank.UNKNOWN, Time(1900))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Q1 = ", "not valid TOML"),
        ('Jaws = "film"', "neither an item's id"),
        ('Q1.lable = "Jaws"', "no field 'lable'"),
        ('Q1.P1 = { value = "Q2", rank = "best" }', "'best'"),
        ('Q1.P1 = { value = "Q2", until = 1950 }', "until"),
        ("Q1.P1 = 1.5", "1.5 is not"),
        ('Q2 = "Earth"\nQ1.P1 = "Q2 Mars"', "both 'Earth' and 'Mars'"),
    ],
)
def test_a_slip_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        MemorySource.from_text(text)


def test_namesakes_come_by_prominence_then_number_with_their_lowest_kind():
    source = MemorySource.from_text("""
        Q10 = { label = "Gëorgia", aliases = ["Georgia"], sitelinks = 5 }
        Q9 = { title = "Georgia (song)", sitelinks = 5 }
        Q11 = { label = "Sakartvelo", aliases = ["GEORGIA"], sitelinks = 90 }
        Q12 = { P1549 = "Georgia", sitelinks = 1 }
    """)
    found = only(source.names([span("georgia"), span("Armenia")]))
    assert found.complete
    assert found.candidates == (
        ("Q11", 90, NameKind.ALIAS),
        ("Q9", 5, NameKind.TITLE),
        ("Q10", 5, NameKind.LABEL),
        ("Q12", 1, NameKind.DEMONYM),
    )
    assert source.describe(["Q9"])["Q9"].label == "Georgia (song)"


@pytest.mark.parametrize("extra", [0, 1])
def test_a_cut_reply_says_so(extra):
    names = [
        f'Q{n + 1} = {{ label = "Home", sitelinks = {n} }}' for n in range(protocol.MAX_NAMESAKES + extra)
    ]
    found = only(MemorySource.from_text(*names).names([span("Home")]))
    assert (found.candidates[-1].sitelinks, found.complete) == (extra, not extra)

    values = [f"Q{n + 2}" for n in range(protocol.MAX_STATEMENTS + extra)]
    source = MemorySource.from_text(f"Q1.P31 = {values}")
    reply = only(source.statements([Edge("Q1", "P31")]))
    assert (len(reply.statements), reply.complete) == (protocol.MAX_STATEMENTS, not extra)
    assert source.describe(["Q1"])["Q1"].complete == (not extra)


def test_describe_follows_places_and_classes_a_bounded_way():
    places = [f'Q{n}.P131 = "Q{n + 1}"' for n in range(1, 20)]
    classes = [f'Q{n}.P279 = ["Q{n + 1}", "Q100"]' for n in range(100, 120)]
    source = MemorySource.from_text(*places, *classes, 'Q7.P31 = "Q100"', 'Q1.P57 = "Q50 A director"')
    described = source.describe(["Q1", "Q999"])
    assert described.keys() == {f"Q{n}" for n in (*range(1, 8), *range(100, 104))}
    assert list(described["Q1"].statements) == ["P131"]


def test_the_order_of_writing_changes_nothing():
    one = MemorySource.from_text('Q1.P1 = ["Q3", "Q4"]', 'Q2.P1 = "Q3"')
    other = MemorySource.from_text('Q2.P1 = "Q3"', 'Q1.P1 = ["Q4", "Q3"]')
    edges = [Edge("Q1", "P1"), Edge("Q3", "P1", inverse=True)]
    assert one.statements(edges) == other.statements(edges)
    assert [statement.subject for statement in one.statements(edges)[edges[1]].statements] == ["Q1", "Q2"]
    assert one.info == other.info != MemorySource.from_text('Q1.P1 = ["Q3", "Q4"]', 'Q2.P1 = "Q4"').info


def test_only_prominent_names_are_offered_for_typos():
    source = MemorySource.from_text('Q1 = "Caribbean"', 'Q2 = { label = "Carribeen", sitelinks = 3 }')
    assert source.similar_names("carribean") == [span("Caribbean")]


def test_properties_and_crowding():
    source = MemorySource.from_text('P57 = ["director", "directed by"]', crowded=True)
    assert source.properties(["P57", "P50"]) == {"P57": Property("P57", "director", ("directed by",))}
    assert source.info.crowded
    assert not MemorySource.from_text("").info.crowded


def test_any_qualifier_can_be_written_and_they_come_sorted():
    (found,) = statements(
        '{ value = 1510, P1480 = "Q5727902 circa", P518 = "Q7", P582 = 1600, P459 = ["Q9", "Q8", "Q9"] }'
    )
    assert found.qualifiers == (("P459", "Q8"), ("P459", "Q9"), ("P518", "Q7"), ("P1480", "Q5727902"))
    assert (found.partial, found.end) == (True, Time(1600))


def test_a_mark_or_a_revision_makes_a_record_whole():
    source = MemorySource.from_text('Q1.whole = true\nQ2.P1 = { value = "Q1", revision = 7 }\nQ3 = "Bare"')
    described = source.describe(["Q1", "Q2", "Q3"])
    assert {key for key, item in described.items() if item.whole} == {"Q1", "Q2"}


def test_a_selective_source_vouches_only_for_the_own_statements_of_items_that_it_holds():
    source = MemorySource.from_text('Q1.P1 = "Q2"', selective=True)
    edges = [Edge(item, "P1", inverse) for item in ("Q1", "Q2") for inverse in (False, True)]
    replies = source.statements([*edges, Edge("Q1", "P2")])
    assert replies.keys() == set(edges)
    assert [(len(replies[edge].statements), replies[edge].complete) for edge in edges] == [
        (1, True),
        (0, False),
        (0, False),
        (1, False),
    ]
    assert source.info.selective


def test_an_items_statements_come_by_property_number():
    source = MemorySource.from_text('Q1 = { P100 = "Q2 Bare", P31 = ["Q4", "Q3"] }')
    found = only(source.statements_of(["Q1", "Q2", "Q9"]))
    assert [statement.value for statement in found.statements] == ["Q3", "Q4", "Q2"]


def test_properties_are_found_by_name_with_labels_first():
    source = MemorySource.from_text('P9 = ["maker", "Director"]\nP57 = "director"\nP10 = ["x", "director"]')
    assert [p.id for p in only(source.properties_named([span("DIRECTOR"), span("y")]))] == [
        "P57",
        "P9",
        "P10",
    ]
    assert [p.id for p in source.similar_properties("makr")] == ["P9"]
