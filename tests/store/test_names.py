import random

import pytest
from rapidfuzz.distance import OSA

from onefact.model import Property
from onefact.sources import NameKind, Span
from onefact.sources.protocol import MAX_NAMESAKES
from onefact.sources.store import indexes
from tests.store.dumps import entity, named, namesakes, store_of, text


def test_each_kind_of_name(tmp_path):
    demonyms = [text("Ivorian", "en"), text("ivoirien", "fr")]
    aliases = ["COTE D'IVOIRE", "CIV", "🌍"]
    item = entity("Q1", "Côte d’Ivoire", aliases=aliases, title="Ivory Coast (country)", P1549=demonyms)
    source = store_of(tmp_path, [item])
    kinds = {
        "cote d'ivoire": NameKind.LABEL,
        "Ivory Coast": NameKind.TITLE,
        "Ivory Coast (country)": NameKind.TITLE,
        "civ": NameKind.ALIAS,
        "Ivorian": NameKind.DEMONYM,
    }
    assert {name: namesakes(source, name).candidates for name in kinds} == {
        name: (("Q1", 1, kind),) for name, kind in kinds.items()
    }
    assert named(source, "ivoirien") == named(source, "🌍") == []


def test_mul_terms_and_titles_stand_in_for_english(tmp_path):
    terms = {"mul": {"value": "Björk"}, "de": {"value": "Birke"}}
    both = {"mul": {"value": "Wien"}, "en": {"value": "Vienna"}}
    source = store_of(
        tmp_path,
        [
            {"id": "Q1", "labels": terms, "descriptions": terms, "aliases": {"mul": [{"value": "𠮷田"}]}},
            {"id": "Q2", "labels": both},
            entity("Q3", title="Jaws (film)"),
            {"id": "P1", "labels": both, "aliases": {"mul": [{"value": "Vindobona"}]}},
        ],
    )
    described = source.describe(["Q1", "Q2", "Q3"])
    assert [described[item].label for item in ("Q1", "Q2", "Q3")] == ["Björk", "Vienna", "Jaws (film)"]
    assert described["Q1"].description == "Björk"
    assert [named(source, name) for name in ("𠮷田", "Wien", "Birke")] == [["Q1"], ["Q2"], []]
    assert source.properties(["P1", "P2"]) == {"P1": Property("P1", "Vienna", ("Vindobona", "Wien"))}


@pytest.mark.parametrize("count", [MAX_NAMESAKES, MAX_NAMESAKES + 1])
def test_namesakes_come_most_prominent_first(tmp_path, count):
    source = store_of(
        tmp_path, [entity(f"Q{n}", "Springfield", sitelinks=n // 2) for n in range(1, count + 1)]
    )
    order = sorted(range(1, count + 1), key=lambda n: (-(n // 2), n))
    assert named(source, "Springfield") == [f"Q{n}" for n in order[:MAX_NAMESAKES]]
    assert namesakes(source, "Springfield").complete == (count == MAX_NAMESAKES)


def test_typo_candidates_are_the_most_prominent_names_as_written(tmp_path, monkeypatch):
    monkeypatch.setattr(indexes, "MAX_TYPO_NAMES", 2)
    names = {"Casablanca": 50, "Casa-Blanca": 9, "Casablanco": 8}
    entities = [entity(f"Q{count}", name, sitelinks=count) for name, count in names.items()]
    source = store_of(tmp_path, entities)
    assert source.similar_names("casablanca") == [
        Span("casa blanca", "Casa-Blanca"),
        Span("casablanca", "Casablanca"),
    ]


def test_obscure_names_and_short_keys_are_not_corrected(tmp_path):
    source = store_of(
        tmp_path, [entity("Q1", "Casablanca", sitelinks=7), entity("Q2", "Portugal", sitelinks=9)]
    )
    assert source.similar_names("casablanka") == source.similar_names("portugl") == []


def test_typo_candidates_agree_with_a_scan_of_every_name(tmp_path):
    chance = random.Random(1)
    names = sorted({"".join(chance.choices("abc", k=chance.randint(6, 22))) for _ in range(300)})
    source = store_of(tmp_path, [entity(f"Q{n}", name, sitelinks=8) for n, name in enumerate(names, 1)])

    def mistyped(name):
        at, letter = chance.randrange(len(name)), chance.choice("abc")
        tail = name[at:]
        return name[:at] + chance.choice([tail[1:], letter + tail, letter + tail[1:], tail[1::-1] + tail[2:]])

    for name in names * 10:
        key = mistyped(mistyped(name)) if len(name) > 13 else mistyped(name)
        edits = -1 if len(key) < 8 else 1 if len(key) < 16 else 2
        near = [other for other in names if OSA.distance(key, other) <= edits]
        assert [span.key for span in source.similar_names(key)] == near, key
