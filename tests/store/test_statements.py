import pytest

from onefact.model import Blank, Quantity, Statement, Text, Time
from onefact.sources import Edge
from onefact.sources.protocol import MAX_STATEMENTS
from tests.store.dumps import claim, entity, quantity, snak, store_of, text, time


def read(source, *edge):
    found = source.statements([Edge(*edge)])
    return found[Edge(*edge)].statements if found else ()


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("Q404", "Q404"),
        ({"datavalue": {"type": "wikibase-entityid", "value": {"numeric-id": 7}}}, "Q7"),
        ({"datavalue": {"type": "wikibase-entityid", "value": {"id": "Q7"}}}, "Q7"),
        (time("+1975-06-20"), Time(1975, 6, 20, 11)),
        (time("+00000001975-01-01", 9), Time(1975)),
        (time("+1975-06-00"), Time(1975, 6, 0, 10)),
        (time("-0044-03-15", 11, "Q1985786"), Time(-44, 3, 15, 11, julian=True)),
        (time("-13798000000-00-00", 3), Time(-13_798_000_000, precision=3)),
        (quantity("+8848.86", "Q11573"), Quantity("8848.86", "Q11573")),
        (quantity("-3"), Quantity("-3")),
        (quantity("+3", "undefined"), Blank.UNKNOWN),
        (text("Q5"), Text("Q5")),
        (text(""), Text("")),
        (text("Motto", "mul"), Text("Motto")),
        ("somevalue", Blank.UNKNOWN),
        ("novalue", Blank.NONE),
    ],
)
def test_values(tmp_path, written, value):
    assert read(store_of(tmp_path, [entity("Q1", P9=written)]), "Q1", "P9") == (Statement("Q1", "P9", value),)


@pytest.mark.parametrize(
    "written",
    [
        claim("Q2", "deprecated"),
        text("Devise", "fr"),
        text("0123") | {"datatype": "external-id"},
        {"datavalue": {"type": "globecoordinate", "value": {"latitude": 1.5, "precision": 0.01}}},
        {"datavalue": {"type": "wikibase-entityid", "value": {"entity-type": "property", "numeric-id": 2}}},
        {"datavalue": {"type": "wikibase-entityid", "value": {"entity-type": "form", "id": "L2-F1"}}},
    ],
)
def test_values_that_are_not_kept(tmp_path, written):
    source = store_of(tmp_path, [entity("Q1", P9=written)])
    assert source.statements([Edge("Q1", "P9"), Edge("Q2", "P9", inverse=True)]) == {}


def test_rank_id_revision_and_qualifiers_are_the_same_both_ways(tmp_path):
    old = claim("Q2", id="Q1$A-1", P580=time("+1949-00-00", 9), P582="somevalue", P518="Q9")
    new = claim(
        "Q3", "preferred", id="q1$b-2", P582="novalue", P585=[time("+1990-10-03"), time("+1991-06-20")]
    )
    source = store_of(tmp_path, [entity("Q1", revision=77, P36=[old, new])])
    current = Statement("Q1", "P36", "Q3", True, False, "q1$b-2", 77, None, Blank.NONE, Blank.UNKNOWN)
    former = Statement("Q1", "P36", "Q2", False, True, "Q1$A-1", 77, Time(1949), Blank.UNKNOWN, None, True)
    former = former._replace(qualifiers=(("P518", "Q9"),))
    assert read(source, "Q1", "P36") == (current, former)
    assert read(source, "Q2", "P36", True) == (former,)
    assert read(source, "Q3", "P36", True) == (current,)


def test_a_preferred_blank_outranks(tmp_path):
    source = store_of(tmp_path, [entity("Q1", P26=["Q2", claim("novalue", "preferred")])])
    assert read(source, "Q2", "P26", True)[0].outranked


@pytest.mark.parametrize("count", [MAX_STATEMENTS, MAX_STATEMENTS + 1, 5 * MAX_STATEMENTS])
def test_a_long_inverse_edge_says_whether_it_is_whole(tmp_path, count):
    entities = [entity(f"Q{n}", P17="Q9999") for n in range(count, 0, -1)]
    edge = Edge("Q9999", "P17", inverse=True)
    found = store_of(tmp_path, entities, chunk_bytes=9000).statements([edge])[edge]
    assert [s.subject for s in found.statements] == [f"Q{n + 1}" for n in range(MAX_STATEMENTS)]
    assert found.complete == (count == MAX_STATEMENTS)


def test_an_item_with_100_000_statements(tmp_path):
    classes = [{"mainsnak": snak(f"Q{n}")} for n in range(2, 100_001)] + [claim("Q200000", "preferred")]
    source = store_of(tmp_path, [entity("Q1", "Hoard", P31=classes, P17="Q2")])
    found = source.statements([Edge("Q1", "P31"), Edge("Q1", "P17")])
    assert found[Edge("Q1", "P17")].complete
    assert not found[Edge("Q1", "P31")].complete
    assert len(found[Edge("Q1", "P31")].statements) == MAX_STATEMENTS
    assert found[Edge("Q1", "P31")].statements[0].value == "Q200000"
    assert read(source, "Q100000", "P31", True)[0].subject == "Q1"
    assert not source.describe(["Q1"])["Q1"].complete


def test_describe_walks_places_and_classes_as_far_as_promised(tmp_path):
    places = [entity(f"Q{n}", P131=f"Q{n + 1}", P31="Q100" if n == 7 else "Q404") for n in range(1, 10)]
    classes = [entity(f"Q{n}", P279=f"Q{n + 1}") for n in range(100, 110)]
    described = store_of(tmp_path, places + classes).describe(["Q1", "Q404", "nonsense"])
    assert set(described) == {f"Q{n}" for n in (*range(1, 8), *range(100, 104))}
    assert described["Q1"].label is None
    assert described["Q1"].statements["P31"][0].value == "Q404"


def test_cycles_end(tmp_path):
    source = store_of(
        tmp_path, [entity("Q1", P131="Q2", P279="Q1"), entity("Q2", P131="Q1", P279=["Q1", "Q2"])]
    )
    assert set(source.describe(["Q1"])) == {"Q1", "Q2"}
