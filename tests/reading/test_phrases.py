"""Inflections, and the phrases that a property's names give."""

import pytest

from onefact.allowlists import load_allowlist
from onefact.model import Property
from onefact.relations import index_phrases, is_gerund, is_past, singular, stem

FORWARD, BACKWARD = [True], [False]


@pytest.mark.parametrize(
    "forms",
    [
        "marry marries married marrying",
        "star stars starred starring",
        "write writes wrote written writing",
        "lie lies lying",
        "play plays played",
        "cross crosses crossed",
    ],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize(("one", "other"), [("use", "us"), ("by", "bi"), ("star", "stay"), ("king", "k")])
def test_other_words_do_not(one, other):
    assert stem(one) != stem(other)


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("rivers", "river"),
        ("cities", "city"),
        ("movies", "movie"),
        ("churches", "church"),
        ("actress", "actress"),
        ("gas", "gas"),
        ("river", "river"),
    ],
)
def test_singular(word, expected):
    assert singular(word) == expected


def test_past_forms_and_gerunds():
    words = ["born", "directed", "direct", "starring"]
    assert list(filter(is_past, words)) == ["born", "directed"]
    assert list(filter(is_gerund, words)) == ["starring"]


@pytest.fixture
def phrases(tmp_path_factory):
    path = tmp_path_factory.mktemp("allowlist") / "mine.toml"
    path.write_text(
        'replace = true\nadd = ["P131", "P159", "P206"]\n[P2]\ndirection = "symmetric"\n'
        '[P1]\nexclude = ["owner"]\nbackward = ["guard", "look after", "with", "minder of"]\n'
    )
    aliases = ("has a warden", "tended by", "owner", "keeper (of bees)", "fed", "feeding", "near by", "the")
    names = {"P1": ("minded", (*aliases, "minder", "lodged in")), "P2": ("twinned with", ())}
    properties = {key: Property(id=key, label=one, aliases=more) for key, (one, more) in names.items()}
    return index_phrases(load_allowlist(path), properties)


def senses(phrases, text):
    node = phrases.after(*text.split())
    return node.senses if node else []


@pytest.mark.parametrize(
    ("text", "directions"),
    [
        ("minded of", BACKWARD),
        ("warden of", BACKWARD),
        ("minder of", BACKWARD),
        ("tended by", FORWARD),
        ("tend", BACKWARD),
        ("guard", BACKWARD),
        ("guarded by", FORWARD),
        ("twinned with", FORWARD + BACKWARD),
        *((text, []) for text in ("owner of", "keeper of bees of", "fed of", "feeding of", "of by", "")),
        *((text, []) for text in ("near", "lodged", "look after by", "with by")),
    ],
)
def test_a_phrase_runs_one_way_or_is_not_read(phrases, text, directions):
    assert [sense.left_is_subject for sense in senses(phrases, text)] == directions


def test_only_the_label_is_the_relations_own_name(phrases):
    label, alias = (senses(phrases, text)[0] for text in ("minded of", "warden of"))
    assert (label.is_label, alias.is_label) == (True, False)
    assert alias.nouns == {("minded",)}


def test_a_headquarters_places_only_an_organisation_and_no_event(phrases):
    inside, held = (
        {sense.relation.id: sense.subjects for sense in senses(phrases, text)} for text in ("in", "held in")
    )
    assert inside == {"P131": (), "P159": ("organisation",), "P206": ()}
    assert held == {"P131": ("event",), "P206": ("event",)}
