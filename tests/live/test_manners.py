"""The rules for public hosts. No test here makes a client for one."""

import pytest

from onefact.sources.live import opening
from onefact.sources.live.endpoint import Endpoint
from onefact.sources.live.faults import Transient
from onefact.sources.live.turns import Turns
from onefact.support.errors import InputError, SourceUnavailable

PUBLIC = Endpoint("https://sparql.example.org/query")


@pytest.mark.parametrize("contact", [None, "", " \n"])
@pytest.mark.parametrize(
    "endpoint", [Endpoint(), Endpoint("https://Query-Next.Wikidata.org.:443/sparql")], ids=["today", "next"]
)
def test_wikimedia_requires_a_contact(endpoint, contact):
    with pytest.raises(InputError, match="--contact"):
        endpoint.user_agent(contact)


def test_other_hosts_do_not():
    assert Endpoint("https://notwikidata.org/sparql").user_agent(None).startswith("onefact/")


@pytest.mark.parametrize(
    ("contact", "warned"),
    [
        ("zoe@example.org", False),
        ("Zoë's bot, https://example.org/bot", False),
        ("Zoë", True),
        ("@zoe", True),
        ("example.org", True),
    ],
)
def test_a_contact_that_reaches_nobody_is_warned_of(caplog, contact, warned):
    Endpoint().user_agent(contact)
    assert ("neither an e-mail address nor a full URL" in caplog.text) == warned


def test_the_contact_is_sent_as_one_plain_header(live, server):
    live(contact="Zoë <zoe@example.org>\r\nX-Evil: 1").check()
    headers = server.received[0].headers
    assert headers["User-Agent"].endswith(" (Zo%C3%AB <zoe@example.org> X-Evil: 1)")
    assert "X-Evil" not in headers


@pytest.mark.parametrize(
    "address",
    [
        "",
        "localhost:7878",
        "file:///data",
        "http://",
        "http://a b/",
        "http://h:port/",
        "http://[",
        "http://é/",
    ],
)
def test_an_address_must_be_a_web_address(address):
    with pytest.raises(InputError, match="not a web address"):
        Endpoint(address)


def test_a_password_in_the_address_is_refused_without_being_shown():
    with pytest.raises(InputError, match="user name") as raised:
        Endpoint("http://me:secret@localhost/")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("host", "public"),
    [("qlever.dev", True), ("localhost", False), ("[::1]", False), ("10.0.0.5", False), ("db.lan", False)],
)
def test_only_public_hosts_are_paced(host, public, clock, tmp_path):
    turns = opening.turns_at(Endpoint(f"http://{host}/"), tmp_path)
    for _ in range(201):
        with turns.take():
            pass
    assert clock.time > 60 if public else clock.time == 0


def fail(turns, retry_after=0):
    with pytest.raises(Transient), turns.take():
        raise Transient("no", retry_after)


def test_errors_stay_under_thirty_a_minute(clock, tmp_path):
    for _ in range(31):
        fail(opening.turns_at(PUBLIC, tmp_path))
    assert clock.time > 60


def test_a_request_for_quiet_reaches_other_processes(clock, tmp_path):
    def turns_of_a_new_process():
        return Turns(PUBLIC.host, paced=True, clock=clock.clock, notice=tmp_path / "quiet")

    fail(turns_of_a_new_process(), retry_after=3600)
    with pytest.raises(SourceUnavailable, match="wants no request"), turns_of_a_new_process().take():
        pass
