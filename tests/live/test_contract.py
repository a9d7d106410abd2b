"""What `Source` promises, held against every source on the same facts."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from onefact.model import Blank, Property, Quantity, Statement, Text, Time
from onefact.sources import Candidate, Edge, NameKind, Namesakes, Statements
from onefact.sources.live import open_live
from onefact.sources.memory import MemorySource
from onefact.sources.protocol import MAX_NAMESAKES, MAX_STATEMENTS
from onefact.sources.store import open_store
from tests.live import world
from tests.live.conftest import ENDPOINTS
from tests.live.world import span

WIKIDATA_SOURCES = ["store", *ENDPOINTS]
beyond_the_notation = pytest.mark.parametrize("source", WIKIDATA_SOURCES, indirect=True)


@pytest.fixture(scope="module", params=["memory", *WIKIDATA_SOURCES])
def source(request, tmp_path_factory):
    if request.param == "memory":
        opened = MemorySource(world.facts())
    elif request.param == "store":
        opened = open_store(request.getfixturevalue("store"))
    else:
        address = request.getfixturevalue(request.param)
        opened = open_live(endpoint=address, cache_dir=tmp_path_factory.mktemp("cache"))
    with closing(opened):
        yield opened


def bearers(source, text):
    return source.names([span(text)]).get(span(text), Namesakes(()))


def held(source, *edge):
    return source.statements([Edge(*edge)]).get(Edge(*edge), Statements(()))


def values(source, *edge):
    return {statement.value for statement in held(source, *edge).statements}


def test_a_key_with_nothing_is_left_out(source):
    assert source.properties(["P999"]) == source.names([span("Zzyzx")]) == source.describe(["Q999999"]) == {}
    assert source.statements([Edge("Q31", "P57"), Edge("Q999999", "P17"), Edge("Q5", "P17", True)]) == {}


def test_an_empty_call_gives_nothing(source):
    assert source.properties([]) == source.names([]) == source.statements([]) == source.describe([]) == {}


def test_properties_have_labels_and_aliases(source):
    assert source.properties(["P9", "P8"]) == {
        "P9": Property("P9", "seat", ("capital",)),
        "P8": Property("P8", "nickname"),
    }


def test_namesakes_come_by_prominence_then_number_each_with_its_best_kind(source):
    assert bearers(source, "Jaws") == Namesakes(
        (
            Candidate("Q189505", 80, NameKind.LABEL),
            Candidate("Q900", 9, NameKind.LABEL),
            Candidate("Q9000", 9, NameKind.ALIAS),
        )
    )


@pytest.mark.parametrize(
    ("text", "item", "kind"),
    [
        ("Jaws (film", "Q189505", NameKind.TITLE),
        ("Untold Island", "Q901", NameKind.TITLE),
        ("Steven Allan Spielberg", "Q8877", NameKind.ALIAS),
        ("Belgian", "Q31", NameKind.DEMONYM),
        ("STEVEN SPIELBERG", "Q8877", NameKind.LABEL),
        ("Saint Elmo’s fire", "Q910", NameKind.LABEL),
        ("j.r.r. tolkien", "Q911", NameKind.LABEL),
        ("JRR Tolkien", "Q911", NameKind.LABEL),
        ("airplane", "Q912", NameKind.LABEL),
        ("the lord of the rings", "Q913", NameKind.LABEL),
        ("paul mccartney", "Q914", NameKind.LABEL),
        ("henry viii", "Q915", NameKind.LABEL),
        ("Simon and Garfunkel", "Q916", NameKind.LABEL),
        ("AMÉLIE", "Q917", NameKind.LABEL),
        ('Dwayne "The Rock" Johnson', "Q918", NameKind.LABEL),
        ("ocean's eleven", "Q919", NameKind.LABEL),
        ("amelie", "Q917", NameKind.LABEL),
        ("john f kennedy", "Q922", NameKind.LABEL),
        ("Peasant's Revolt", "Q923", NameKind.LABEL),
        ("The White House", "Q921", NameKind.LABEL),
    ],
)
def test_names_are_found_as_people_type_them(source, text, item, kind):
    assert [(found.item, found.kind) for found in bearers(source, text).candidates] == [(item, kind)]


def test_a_cut_list_of_namesakes_says_so_and_spoils_no_other(source):
    replies = source.names([span("Springfield"), span("Fullhouse"), span("Belgium")])
    crowded = replies[span("Springfield")]
    assert [found.item for found in crowded.candidates] == world.NAMESAKES[::-1][:MAX_NAMESAKES]
    assert not crowded.complete
    assert replies[span("Fullhouse")].complete and replies[span("Belgium")].complete
    assert len(replies[span("Fullhouse")].candidates) == MAX_NAMESAKES


def test_similar_names_hold_a_near_name_except_from_an_endpoint(source):
    near = span("Steven Spielberg") in source.similar_names("steven speilberg")
    assert near == (source.info.kind != "live")


def test_statements_carry_rank_and_qualifiers(source):
    assert set(held(source, "Q31", "P36").statements) == {
        Statement("Q31", "P36", "Q239", preferred=True, start=Time(1830, 10, 4, 11), end=Blank.NONE),
        Statement("Q31", "P36", "Q902", outranked=True, start=Blank.UNKNOWN, end=Time(1830)),
        Statement(
            "Q31",
            "P36",
            "Q903",
            outranked=True,
            moment=Time(1900),
            partial=True,
            qualifiers=(("P518", "Q239"),),
        ),
    }


@pytest.mark.parametrize(
    ("item", "property_id", "expected"),
    [
        ("Q189505", "P577", {Time(1975, 6, 20, 11), Time(1975, 12, 0, 10), Time(1970, precision=8)}),
        ("Q189505", "P2047", {Quantity("124.5", "Q7727")}),
        ("Q189505", "P1114", {Quantity("-3")}),
        ("Q189505", "P1476", {Text('Jaws "1" \\ {}')}),
        ("Q189505", "P58", {Blank.UNKNOWN, Blank.NONE}),
        ("Q1048", "P569", {Time(-100, julian=True), Time(-1), Time(-200, precision=7)}),
        ("Q1048", "P585", {Time(1700, 2, 29, 11, julian=True), Time(-13798000000, precision=3)}),
    ],
)
def test_values_come_back_as_stated(source, item, property_id, expected):
    assert values(source, item, property_id) == expected


def test_every_qualifier_comes_in_the_same_order(source):
    (painted,) = held(source, "Q924", "P571").statements
    assert painted.qualifiers == (
        ("P571", Blank.NONE),
        ("P1114", Quantity("2")),
        ("P1114", Quantity("3.5", "Q7727")),
        ("P1310", Blank.NONE),
        ("P1319", Time(1505, 2, 3, 11, julian=True)),
        ("P1326", Blank.UNKNOWN),
        ("P1326", Time(1515)),
        ("P1480", "Q18122778"),
        ("P1480", "Q5727902"),
        ("P1932", Text("about 1510")),
    )


def test_what_ends_or_limits_a_statement_reaches_the_reader_from_either_side(source):
    for edge in (("Q925", "P47"), ("Q926", "P47", True)):
        (border,) = held(source, *edge).statements
        assert [key for key, _ in border.qualifiers] == ["P31", "P805", "P2378", "P3831", "P5102"]
    for edge in (("Q925", "P40"), ("Q926", "P40", True)):
        (child,) = held(source, *edge).statements
        limits = {"P1001": "Q932", "P1039": "Q931", "P1366": "Q934", "P1534": "Q933", "P12506": Time(1990)}
        assert dict(child.qualifiers) == limits
    assert values(source, "Q925", "P2093") == {Text("A. N. Other")}
    assert values(source, "Q925", "P7937") == {"Q1344"}


def test_an_items_statements_are_those_of_its_edges_by_property_number(source):
    replies = source.statements_of(["Q31", "Q920", "Q5", "Q999999"])
    by_edge = [held(source, "Q31", key).statements for key in ("P17", "P30", "P31", "P36", "P1549")]
    assert replies.pop("Q31") == Statements(sum(by_edge, ()))
    crowded = replies.pop("Q920")
    assert (len(crowded.statements), crowded.complete, replies) == (3 * MAX_STATEMENTS, False, {})


def test_properties_are_found_by_label_then_by_alias(source):
    replies = source.properties_named([span("Capital"), span("directed by"), span("Jaws")])
    found = {name.text: [one.id for one in properties] for name, properties in replies.items()}
    assert found == {"Capital": ["P36", "P9"], "directed by": ["P57"]}
    assert replies[span("directed by")] == (source.properties(["P57"])["P57"],)


def test_similar_properties_hold_a_near_name_except_from_an_endpoint(source):
    near = [one.id for one in source.similar_properties("captal")]
    assert near == ([] if source.info.kind == "live" else ["P36", "P9"])


def test_a_record_is_whole_with_a_revision_or_on_an_endpoint(source):
    items = source.describe(["Q1048", "Q8877"])
    assert (items["Q1048"].whole, items["Q8877"].whole) == (True, source.info.kind == "live")


def test_a_statement_has_its_id_and_revision(source):
    ides = Time(-44, 3, 15, 11, julian=True)
    assert held(source, "Q1048", "P570") == Statements(
        (Statement("Q1048", "P570", ides, id=world.GUID, revision=77),)
    )


def test_an_inverse_edge_gives_the_same_statements(source):
    edges = [Edge("Q31", "P36"), Edge("Q189505", "P57")]
    edges += [Edge(item, "P36", True) for item in ("Q239", "Q902", "Q903")] + [Edge("Q8877", "P57", True)]
    found = {False: [], True: []}
    for edge, reply in source.statements(edges).items():
        found[edge.inverse] += reply.statements
    assert len(found[True]) == 4 and set(found[True]) == set(found[False])


def test_a_cut_list_of_statements_says_so_and_spoils_no_other(source):
    over = [Edge("Q920", "P527"), Edge("Q31", "P495", True)]
    full = [Edge("Q920", "P150"), Edge("Q46", "P495", True)]
    replies = source.statements(over + full)
    assert {len(reply.statements) for reply in replies.values()} == {MAX_STATEMENTS}
    assert [replies[edge].complete for edge in over + full] == [False, False, True, True]


def test_statements_come_in_one_order(source):
    assert [one.value for one in held(source, "Q31", "P36").statements] == ["Q239", "Q902", "Q903"]
    assert [one.value for one in held(source, "Q935", "P527").statements] == ["Q10", "Q200", "Q9", "Q9"]
    assert [one.start for one in held(source, "Q935", "P527").statements[2:]] == [Time(1800), Time(1900)]
    assert [one.value for one in held(source, "Q935", "P571").statements] == [Time(-44), Time(1066), Time(44)]
    assert [one.subject for one in held(source, "Q31", "P495", True).statements] == world.CROWD[:-1]


def test_describe_gives_labels_and_only_the_describing_statements(source):
    items = source.describe(["Q189505", "Q901", "Q905"])
    assert items["Q189505"][:4] == ("Q189505", "Jaws", "1975 film", 80)
    assert items["Q189505"].statements == {"P31": (Statement("Q189505", "P31", "Q11424"),)}
    assert items["Q901"].label == "Untold Island"
    assert items["Q905"].statements["P576"] == (Statement("Q905", "P576", Time(1806)),)


def test_describe_follows_places_and_classes_of_every_rank(source):
    assert source.describe(["Q239"]).keys() == {"Q239", "Q515", "Q31", "Q46", "Q3624078", "Q6256"}


def test_describe_goes_as_far_as_it_promises_and_no_further(source):
    assert source.describe(world.PLACES[:1]).keys() == {*world.PLACES[:7], *world.CLASSES[:4]}


def test_describe_survives_cycles_and_absent_items(source):
    assert source.describe(["Q905"]).keys() == {"Q905", "Q906", "Q907"}


def test_an_item_with_too_many_classes_is_incomplete(source):
    items = source.describe(["Q920", "Q8877"])
    assert (items["Q920"].complete, items["Q8877"].complete) == (False, True)


def test_threads_can_share_a_source(source):
    with ThreadPoolExecutor(8) as pool:
        labels = list(pool.map(lambda item: source.describe([item])[item].label, world.ODD_NAMES))
    assert labels == list(world.ODD_NAMES.values())


@beyond_the_notation
def test_mul_names_are_read_and_other_languages_are_not(source):
    names = ["Ada Mul", "Adie", "Bo Mul", "Ada Deutsch", "Quoted Ada", "Wrongian"]
    assert {found.text for found in source.names(list(map(span, names)))} == set(names[:3])
    items = source.describe(["Q950", "Q951"])
    assert (items["Q950"].label, items["Q950"].description) == ("Ada Mul", None)
    assert items["Q951"].label == "Bo English"
    assert source.properties(["P952"]) == {"P952": Property("P952", "Editorial", ("leader",))}


@beyond_the_notation
def test_deprecated_statements_and_unused_kinds_of_value_are_left_out(source):
    assert held(source, "Q950", "P19").statements == (Statement("Q950", "P19", "Q902"),)
    assert source.statements([Edge("Q239", "P19", True), Edge("Q950", "P1559"), Edge("Q950", "P625")]) == {}
    assert values(source, "Q950", "P528") == {Text("K. 550")}


@beyond_the_notation
def test_external_ids_are_not_read_as_text(source):
    (country,) = held(source, "Q950", "P17").statements
    assert country.qualifiers == (("P1545", Text("1")),)
    assert source.describe(["Q950"])["Q950"].statements["P17"] == (country,)
    assert source.statements([Edge("Q950", "P345")]) == source.properties_named([span("IMDb ID")]) == {}
    assert "P345" not in {found.property for found in source.statements_of(["Q950"])["Q950"].statements}


@beyond_the_notation
def test_year_0_is_a_date(source):
    (born,) = held(source, "Q950", "P569").statements
    assert (born.value, born.qualifiers) == (Time(0), (("P1319", Time(0, 6, 0, 10)),))


@beyond_the_notation
def test_a_qualifier_with_several_values_is_unknown(source):
    (marriage,) = held(source, "Q950", "P26").statements
    assert (marriage.start, marriage.end) == (Blank.UNKNOWN, Blank.UNKNOWN)


@beyond_the_notation
def test_scholarly_works_and_wikimedia_pages_are_left_out(source):
    assert [found.item for found in bearers(source, "Editorial").candidates] == ["Q955"]
    assert [statement.subject for statement in held(source, "Q950", "P50", True).statements] == ["Q955"]
    assert source.describe([f"Q{n}" for n in range(953, 958)]).keys() == {"Q955"}
