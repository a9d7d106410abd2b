"""A user's allowlist, extending or replacing the built-in one."""

import re

import pytest

from onefact.allowlists import load_allowlist
from onefact.support.errors import InputError
from tests.reading.world import check

MASCOT = 'P822 = ["mascot", "lucky animal"]\nQ9107 = { P822 = "Q9900 Otto" }\nQ9201 = { P822 = "Q9901 Finn" }'
DIRECTOR, CAPITAL = "Who directed Undertow?", "What is the capital of Veldavia?"
RULES = 'add = ["P822"]\n\n[P57]\nbackward = ["helm", "réalise"]\n'


@pytest.fixture
def saved(tmp_path_factory):
    def save(content):
        path = tmp_path_factory.mktemp("allowlist") / "mine.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def test_the_built_in_list_has_at_least_sixty_relations():
    assert sum(relation.strict for relation in load_allowlist(None).relations.values()) >= 60


ALLOWLISTS = {
    'add = ["P822"]': {
        "What is the mascot of Halden Works?": "Otto",
        "What is Halden Works' lucky animal?": "Otto",
        DIRECTOR: "Ines Varga",
    },
    "[P822]": {"What is the mascot of Halden Works?": "Otto"},
    'add = "p822"': {"What is the mascot of Halden Works?": "Otto"},
    'add = ["P1082"]': {"What is the population of Marlund?": "48200"},
    'add = ["P99999"]': {DIRECTOR: "Ines Varga"},
    'remove = ["P57"]': {
        DIRECTOR: "declined no_relation",
        "Who is the director of Undertow?": "declined unread_words",
        CAPITAL: "Marlund",
    },
    'remove = ["P36", "P1376"]': {
        CAPITAL: "declined unread_words",
        "Marlund is the capital of which country?": "declined unread_words",
    },
    'replace = true\nadd = ["P57"]': {
        DIRECTOR: "Ines Varga",
        CAPITAL: "declined unread_words",
        "Where is Dunmarrow?": "declined no_relation",
    },
    '[P57]\nbackward = ["helm"]': {"Who helmed Undertow?": "Ines Varga", DIRECTOR: "Ines Varga"},
    '[P36]\nnouns = ["(grand) [chief|head] burgh"]': {
        "What is the chief burgh of Veldavia?": "Marlund",
        "What is the grand head burgh of Veldavia?": "Marlund",
        "What is the grand burgh of Veldavia?": "declined unread_words",
    },
    '[P822]\nexclude = ["lucky animal"]': {
        "What is the mascot of Undertow?": "Finn",
        "What is the lucky animal of Undertow?": "declined unread_words",
    },
    "[P822]\naliases = false": {
        "What is the mascot of Undertow?": "Finn",
        "What is the lucky animal of Undertow?": "declined unread_words",
    },
    '[P822]\nnouns = ["totem"]\nonly.totem = ["organisation"]': {
        "What is the totem of Halden Works?": "Otto",
        "What is the totem of Undertow?": "declined no_fact",
        "What is the mascot of Undertow?": "Finn",
    },
    '[P57]\nbackward = ["helm"]\nneeds.helm = ["film"]': {
        "Who helmed the film Undertow?": "Ines Varga",
        "Who helmed Undertow?": "declined unread_words",
    },
}


@pytest.mark.parametrize("text", ALLOWLISTS)
def test_a_file_sets_what_is_read(saved, text):
    path = saved(text)
    for question, expected in ALLOWLISTS[text].items():
        check(question, expected, MASCOT, allowlist=path, policies=["strict"])


def test_a_users_file_leaves_the_built_in_list_alone(saved):
    before = load_allowlist(None).fingerprint
    load_allowlist(saved('remove = ["P36"]\n[P57]\nbackward = ["helm"]\nonly.helm = ["film"]'))
    assert load_allowlist(None).fingerprint == load_allowlist(saved("format = 1")).fingerprint == before


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('add = ["P822"', "not TOML"),
        ("add = [“P822”]", "quotation marks"),
        ("add = " + "[" * 5000, "not TOML"),
        ("format = 2", "Upgrade"),
        ('replace = "yes"', "true or false"),
        ("replace = true", "no relation"),
        ('add = ["Q42"]', "Q42"),
        ("add = [57]", "57"),
        ('remove = ["director"]', "director"),
        ('ad = ["P822"]', "'ad'"),
        ('P57 = "director"', "P57"),
        ('[P57]\nverbs = ["helm"]', "verbs"),
        ('[P57]\nadd = ["P822"]', "above the first table"),
        ('[P57]\nnouns = "helmer"', "nouns"),
        ('[P57]\nanswer = "robot"', "robot"),
        ('[P57]\nsubjects = ["opera"]', "opera"),
        ('[P57]\ndated_by = ["year"]', "dated_by"),
        ('[P57]\nonly.make = ["opera"]', "opera"),
        ('[P57]\nbackward = ["[helm|steer"]', "[helm|steer"),
        ('[P57]\nopen = ["[helm|steer"]', "[helm|steer"),
        ('[P57]\nbackward = ["' + "[a|b|c|d] " * 9 + '"]', "P57"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_file_is_named_with_its_cause(saved, text, cause):
    path = saved(text)
    with pytest.raises(InputError, match=re.escape(cause)) as error:
        load_allowlist(path)
    assert str(path) in str(error.value)


@pytest.mark.parametrize("name", ["missing.toml", ""])
def test_a_path_that_is_no_file_is_named(tmp_path, name):
    with pytest.raises(InputError, match=re.escape(str(tmp_path / name))):
        load_allowlist(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        RULES.encode("utf-8-sig"),
        RULES.encode("utf-16"),
        RULES.encode("cp1252"),
        RULES.replace("\n", "\r\n"),
        "# Mine\n[P822]\n[P57]\nbackward = [\n  'helm',  # films\n  'réalise',\n]",
    ],
)
def test_the_fingerprint_ignores_encoding_layout_and_comments(saved, content):
    assert load_allowlist(saved(content)).fingerprint == load_allowlist(saved(RULES)).fingerprint


def test_the_fingerprint_changes_with_any_rule(saved):
    distinct = {"format = 1", *ALLOWLISTS} - {"[P822]", 'add = "p822"'}
    fingerprints = {load_allowlist(saved(text)).fingerprint for text in distinct}
    assert len(fingerprints) == len(distinct)
    assert all(re.fullmatch("[0-9a-f]{64}", one) for one in fingerprints)


def test_the_command_takes_an_allowlist_and_reports_a_bad_one(cli, saved):
    question = "What is the capital of Peru?"
    assert cli("ask", question, "--allowlist", saved(RULES))[0] == 0
    assert cli("ask", question, "--allowlist", saved('remove = ["P36", "P1376"]'))[0] == 1
    status, out, err = cli("ask", question, "--allowlist", saved('add = ["Q42"]'))
    assert (status, out) == (2, "")
    assert "Q42" in err
