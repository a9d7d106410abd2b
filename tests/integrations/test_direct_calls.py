"""`link`, `lookup` and `describe`, on a store and on an endpoint."""

import pytest

from onefact import InputError, Reader, SourceUnavailable
from onefact.reader.logic.policy import POLICIES
from onefact.sources.store import build_store
from tests.live.fault_server import FAULTS, FaultServer, healthy
from tests.live.test_queries import HOSTILE
from tests.store.dumps import write_dump

CALLS = {
    "link": lambda reader, name: reader.link(name),
    "lookup": lambda reader, name: reader.lookup(name, "director"),
    "describe": lambda reader, name: reader.describe(name),
}
every_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)


def ids(found):
    return [one.id for one in found]


def test_link_gives_each_bearer_best_known_first(reader):
    links = reader.link("ostrany")
    assert [(one.id, one.label, one.description, one.sitelinks) for one in links] == [
        ("Q9105", "Ostrany", "inland country", 40),
        ("Q9106", "Ostrany", "island country", 30),
    ]
    assert (links.status, len(links), links[1].id) == ("linked", 2, "Q9106")


@pytest.mark.parametrize(
    ("name", "item"),
    [
        *((name, "Q9102") for name in ("Q9102", " q9102 ", "wd:Q9102", "the Veldavia")),
        ("https://www.wikidata.org/wiki/Q9102#P36", "Q9102"),
        ("http://www.wikidata.org/entity/Q9102", "Q9102"),
        ("Glass Orchard", "Q9120"),
    ],
)
def test_link_takes_an_id_and_forgives_an_article(reader, name, item):
    assert ids(reader.link(name)) == [item]


def test_a_typo_is_corrected_unless_exact(store):
    links = Reader.open(store).link("Dunmarow Rovers")
    assert (ids(links), links.corrections[0].read_as) == (["Q9112"], "Dunmarrow Rovers")
    links = Reader.open(store, exact=True).link("Dunmarow Rovers")
    assert (links.status, bool(links), links.suggestions) == ("unlinked", False, ("Dunmarrow Rovers",))


@pytest.mark.parametrize(
    ("arguments", "answer"),
    [
        (("Undertow", "director"), "Ines Varga"),
        (("Q9108", "P57"), "Kenji Oda"),
        (("Undertow", "Directed_By", "p19", "country", "capital"), "Dunmarrow"),
        (("Ines Varga", "date of birth"), "4 March 1920"),
        (("Dunmarrow", "mascot"), "Old Heron"),
        (("Dunmarrow", "P9002"), "Ever upstream"),
        (("Veldavia", "capital"), "Dunmarrow"),
        (("Veldavia", "population"), "1200"),
        (("Veldavia", "country"), "Veldavia"),
    ],
)
def test_lookup_follows_any_property(reader, arguments, answer):
    result = reader.lookup(*arguments)
    assert (result.answer, result.kind) == (answer, "value")


def test_a_chain_cites_each_step_and_names_what_it_passed_over(reader):
    result = reader.lookup("Undertow", "director", "birthplace")
    assert [(one.subject, one.property_label, one.value) for one in result.records] == [
        ("Q9103", "director", "Q9104"),
        ("Q9104", "place of birth", "Q9101"),
    ]
    assert (result.question, ids(result.rivals)) == ("Undertow / director / birthplace", ["Q9108"])


def test_a_value_that_has_ended_comes_with_its_dates(reader):
    (record,) = reader.lookup("Ines Varga", "spouse").records
    assert (record.value_label, record.start, record.end) == ("Kenji Oda", "1945", "1950")


@pytest.mark.parametrize(
    ("arguments", "size", "closed"),
    [
        (("Veldavia", "shares border with"), 2, True),
        (("Undertow", "exhibited at"), 6, False),
        (("Undertow", "cast member"), 1, False),
        (("Ines Varga", "member of sports team"), 1, False),
    ],
)
def test_several_values_or_one_of_many_are_a_list(reader, arguments, size, closed):
    result = reader.lookup(*arguments)
    assert (result.kind, len(result.values), result.closed) == ("list", size, closed)


def test_an_alias_is_reported_since_it_may_say_more_than_its_property(reader):
    (correction,) = reader.lookup("Ines Varga", "son").corrections
    assert (correction.typed, correction.read_as) == ("son", "child")
    assert reader.lookup("Ines Varga", "Child").corrections == ()


@pytest.mark.parametrize(
    ("arguments", "reason", "candidates"),
    [
        (("Ostrany", "capital"), "ambiguous_name", ["Q9105", "Q9106"]),
        (("Ines Varga", "born"), "ambiguous_name", ["P19", "P569"]),
        (("Ines Varga", "of birth"), "no_relation", ["P19", "P569"]),
        (("Veldavia", "populaton"), "no_relation", ["P1082"]),
        (("Veldavia", "qqqq"), "no_relation", []),
        (("Veldavia", "P999999"), "no_relation", []),
        (("Veldavia", "P47", "capital"), "several_answers", ["Q9105", "Q9106"]),
        (("Undertow", "cast member", "spouse"), "several_answers", ["Q9109"]),
        (("Ines Varga", "P569", "country"), "wrong_type", []),
        (("Ines Varga", "capital"), "no_fact", []),
        (("Ines Varga", "mascot"), "no_fact", []),
        (("Q424242", "capital"), "unlinked_name", []),
        (("Veldavia", " "), "no_entity", []),
        (("Veldavia", *["country"] * 9), "too_long", []),
    ],
)
def test_lookup_declines_with_the_choices(reader, arguments, reason, candidates):
    result = reader.lookup(*arguments)
    assert (result.reason, sorted(ids(result.candidates))) == (reason, candidates)


def test_a_match_that_may_be_chance_offers_its_id(endpoint):
    with Reader.live(endpoint=endpoint) as reader:
        (candidate,) = reader.lookup("Low Tide", "director").candidates
        assert reader.lookup(candidate.id, "director").answer == "Ann Onymous"


def test_a_store_suggests_properties_beyond_the_allowlist(store):
    assert Reader.open(store).lookup("Dunmarrow", "mascott").suggestions == ("mascot",)


def test_describe_gives_the_main_statements_and_names_the_rest(reader):
    profile = reader.describe("Undertow")
    assert (profile.id, profile.label, profile.description) == ("Q9103", "Undertow", "1961 film")
    assert [one.property for one in profile.records] == ["P31", "P57", "P161", *["P9003"] * 5]
    assert (profile.more, ids(profile.rivals)) == (("exhibited at",), ["Q9108"])


def test_describe_puts_todays_values_first_and_leaves_out_the_outranked_and_unnamed(reader):
    records = reader.describe("Q9102").records
    assert [one.value_label for one in records if one.property in ("P36", "P1082")] == [
        "Dunmarrow",
        "Kesmet",
        "1200",
    ]
    profile = reader.describe("Ines Varga")
    assert ("P9001" in {one.property for one in profile.records}, profile.more) == (False, ("mascot",))


def test_describe_does_not_guess_among_namesakes(reader, store):
    assert ids(reader.describe("Ostrany").candidates) == ["Q9105", "Q9106"]
    assert Reader.open(store, exact=True).describe("Undertow").reason == "ambiguous_name"


def test_a_question_takes_the_id_that_its_decline_offered(reader):
    declined = reader.ask("What is the capital of Ostrany?")
    answers = [reader.ask(f"What is the capital of {one.id}?").answer for one in declined.candidates]
    assert (declined.reason, answers) == ("ambiguous_name", ["Dunmarrow", "Kesmet"])
    assert reader.check("Kesmet is the capital of Q9106")


@pytest.mark.parametrize(
    "written",
    [
        "wd:Q9106",
        "https://www.wikidata.org/wiki/Q9106#P36",
        "<http://www.wikidata.org/entity/Q9106>",
        "Ostrany (Q9106)",
        '"Ostrany" (wd:Q9106)',
    ],
)
def test_a_question_takes_an_id_however_it_is_written(reader, written):
    assert reader.ask(f"What is the capital of {written}?").answer == "Kesmet"
    assert reader.check(f"Kesmet is the capital of {written}.")


@pytest.mark.parametrize("written", ["Veldavia (Q9106)", "Ostrany (Q9102)", "Ostrany (Q99999)"])
def test_an_id_that_does_not_bear_the_name_beside_it_is_declined(reader, written):
    assert not reader.ask(f"What is the capital of {written}?")
    assert reader.check(f"Kesmet is the capital of {written}").verdict == "unknown"


@every_call
@pytest.mark.parametrize("policy", POLICIES)
def test_the_policy_makes_no_difference_on_the_starter(call, policy):
    result = call(Reader(policy=policy), "Jaws")
    assert result and result == call(Reader(), "Jaws")


@every_call
def test_odd_text_is_declined(reader, call):
    odd = ["", " \n", "?!", "x" * 100_000, "ab " * 600, "\udcff\0x", "Q0", "Q" + "9" * 50, *HOSTILE]
    assert [text for text in odd if call(reader, text) or reader.lookup("Undertow", text)] == []


@every_call
def test_what_is_not_text_is_refused(call):
    with pytest.raises(InputError, match="must be a string, not NoneType"):
        call(Reader(), None)


@pytest.mark.parametrize("properties", [(), (["director"],)])
def test_lookup_needs_properties_as_strings(properties):
    with pytest.raises(InputError, match="property"):
        Reader().lookup("Jaws", *properties)


@every_call
def test_an_outage_in_any_round_is_an_error(call, endpoint, tmp_path):
    """Each try gets one request further, on the cache that the last one left."""
    with FaultServer(endpoint) as server, Reader.live(endpoint=server.address, cache_dir=tmp_path) as reader:
        server.then, outages, result = FAULTS["403"], 0, None
        while result is None and outages < 20:
            server.script = [healthy]
            try:
                result = call(reader, "Undertow")
            except SourceUnavailable:
                outages += 1
    assert result and outages >= 1


@pytest.mark.parametrize("name", ["official website", "P856"])
def test_lookup_says_that_a_store_keeps_no_web_addresses(tmp_path, name):
    def entity(key, label, **more):
        return {"id": key, "labels": {"en": {"language": "en", "value": label}}, **more}

    website = entity("P856", "official website", type="property", datatype="url")
    write_dump(tmp_path / "dump.json", [entity("Q9001", "Veldavia", type="item"), website])
    build_store(tmp_path / "dump.json", tmp_path / "facts.db")
    with Reader.open(tmp_path / "facts.db") as reader:
        assert 'keeps no "official website", and no web addresses' in reader.lookup("Q9001", name).detail
