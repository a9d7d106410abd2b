from pathlib import Path

import pytest

from onefact.model import Property, Text
from onefact.sources import Edge, Statements
from onefact.sources.live import open_live
from onefact.sources.unsaved import NotSaved
from onefact.support.errors import InputError
from tests.live.fault_server import changed
from tests.live.world import read_everything, span

FORMAT_1, FORMAT_2 = (Path(__file__).with_name(f"recording-{number}.jsonl") for number in (1, 2))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "run.jsonl"


@pytest.fixture
def right(live, file):
    return read_everything(live(record=file))


def test_a_replay_needs_neither_endpoint_nor_cache(right, file, server, tmp_path):
    sent, replay = len(server.received), open_live(replay=file, cache_dir=tmp_path / "unused")
    replay.check()
    assert read_everything(replay) == right
    assert replay.info.location == server.address
    assert len(server.received) == sent and not (tmp_path / "unused").exists()


def test_replies_from_the_cache_are_recorded(right, live, file, tmp_path):
    read_everything(live(record=tmp_path / "warm.jsonl", offline=True))
    assert sorted((tmp_path / "warm.jsonl").read_text().splitlines()) == sorted(file.read_text().splitlines())


def test_a_replay_never_guesses(right, file):
    with pytest.raises(NotSaved, match=r"run\.jsonl lacks"):
        open_live(replay=file).names([span("Brussels")])


def test_a_resumed_run_keeps_its_replies_though_wikidata_has_changed(right, live, file, server, tmp_path):
    before, server.then = file.read_bytes(), changed(lambda rows: [])
    assert read_everything(live(record=file, cache_dir=tmp_path / "new")) == right
    assert file.read_bytes() == before


@pytest.mark.parametrize("lost", [1, 2, 30, 3000])
def test_a_recording_that_was_cut_off_is_resumed(right, live, file, lost):
    file.write_bytes(file.read_bytes()[:-lost])
    assert "P57" in open_live(replay=file).properties(["P57"])
    resumed = live(record=file)
    assert read_everything(resumed) == right
    more = resumed.names([span("Brussels")])
    assert read_everything(open_live(replay=file)) == right
    assert open_live(replay=file).names([span("Brussels")]) == more


def test_a_recording_may_pass_through_windows(right, file):
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n\r\n"))
    assert read_everything(open_live(replay=file)) == right


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"version":3', b'"version":4', "format 4.*Upgrade"),
        (b'"kind"', b"\xff", "line 2 is damaged"),
        (b'"director"', b"7", "damaged property reply"),
    ],
)
def test_a_damaged_or_newer_recording_is_explained(right, file, old, new, message):
    file.write_bytes(file.read_bytes().replace(old, new, 1))
    with pytest.raises(InputError, match=message):
        read_everything(open_live(replay=file))


@pytest.mark.parametrize("content", [b'{"question": "Who?"}\n', b"\x1f\x8b\x08\xff", b"notes"])
def test_another_file_is_not_recorded_over(live, file, content):
    file.write_bytes(content)
    with pytest.raises(InputError, match="not a recording"):
        live(record=file)
    assert file.read_bytes() == content


@pytest.mark.parametrize("option", ["record", "replay"])
def test_one_recording_is_of_one_endpoint(right, live, file, endpoint, option):
    with pytest.raises(InputError, match="was recorded from"):
        live(endpoint=endpoint, **{option: file})


@pytest.mark.parametrize("option", ["record", "replay"])
@pytest.mark.parametrize("name", ["absent/run.jsonl", "."])
def test_a_bad_path_is_explained(live, tmp_path, option, name):
    with pytest.raises(InputError, match="Check its path"):
        live(**{option: tmp_path / name})


def test_record_and_replay_do_not_go_together(live, file):
    with pytest.raises(InputError, match="not both"):
        live(record=file, replay=file)


def test_a_recording_of_format_1_gives_all_that_it_holds(live):
    _, names, statements, items = read_everything(live())
    properties = {"P57": Property("P57", "director", ("directed by",))}
    statements = {
        edge: Statements(tuple(one._replace(qualifiers=()) for one in reply.statements))
        for edge, reply in statements.items()
    }
    items = {key: item._replace(whole=False) for key, item in items.items()}
    assert read_everything(open_live(replay=FORMAT_1)) == (properties, names, statements, items)


def test_what_format_1_lacks_is_unknown_and_no_error(caplog):
    source = open_live(replay=FORMAT_1)
    assert "earlier release" in caplog.text
    assert source.properties(["P99999"]) == {}
    assert not source.names([span("Brussels")])[span("Brussels")].complete
    assert not source.describe(["Q64"])["Q64"].complete
    never_followed, followed_elsewhere, described = (
        Edge("Q31", "P1906"),
        Edge("Q46", "P36"),
        Edge("Q31", "P30"),
    )
    replies = source.statements([never_followed, followed_elsewhere, described])
    assert replies.pop(described).statements[0].value == "Q46"
    assert replies == {followed_elsewhere: Statements((), complete=False)}


def test_a_recording_of_format_1_can_be_added_to(live, file, server):
    file.write_bytes(FORMAT_1.read_bytes().replace(b"http://127.0.0.1:7878/query", server.address.encode()))
    painted = live(record=file).statements([Edge("Q924", "P571")])
    assert painted and open_live(replay=file).statements([Edge("Q924", "P571")]) == painted


def test_a_recording_of_format_2_gives_what_it_gave_and_no_external_id(live):
    source = open_live(replay=FORMAT_2)
    assert read_everything(source)[1:] == read_everything(live())[1:]
    (country,) = source.describe(["Q950"])["Q950"].statements["P17"]
    assert country.qualifiers == (("P1545", Text("1")),)
    assert source.statements([Edge("Q950", "P345")]) == {}
    assert "P345" not in {one.property for one in source.statements_of(["Q950"])["Q950"].statements}
    assert not source.describe(["Q64"])["Q64"].complete
