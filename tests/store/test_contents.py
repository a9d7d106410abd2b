import random

import pytest
from msgspec.structs import replace

from onefact.sources import Edge
from onefact.sources.store import assemble, build_store, open_store
from onefact.support.errors import InputError
from tests.store.dumps import claim, entity, named, quantity, store_of, villages, write_dump


def subjects(source, item, property):
    found = source.statements([Edge(item, property, inverse=True)])
    return [statement.subject for reply in found.values() for statement in reply.statements]


def test_only_scholarly_works_and_wikimedia_pages_are_left_out(tmp_path):
    source = store_of(
        tmp_path,
        [
            entity("Q1", "Mercury", P31="Q13442814", P50="Q9"),
            entity("Q2", "Mercury", P31=["Q4167410", "Q4167836"]),
            entity("Q3", "Mercury", P31=["Q4167410", "Q571"], P50="Q9"),
            entity("Q4", "Mercury"),
            entity("Q5", "Mercury", P31=["Q187685", "Q571"]),
            entity("Q6", "Mercury", P31="Q571", P13046="Q187685"),
            entity("Q7", "Mercury", P31=["Q13442814", claim("Q571", "preferred")]),
            {"id": "L1", "type": "lexeme", "lemmas": {"en": {"value": "mercury"}}},
        ],
    )
    assert named(source, "Mercury") == ["Q3", "Q4", "Q7"]
    assert subjects(source, "Q9", "P50") == ["Q3"]


def test_the_fingerprint_ignores_order_and_chunking(tmp_path):
    entities = [*villages(50), entity("Q99", "Hub", aliases=["a", "b"], P47=["Q1", "Q2"], P17="Q3")]
    first = store_of(tmp_path, entities).info.fingerprint
    entities[-1] = entity("Q99", "Hub", aliases=["b", "a"], P17="Q3", P47=["Q2", "Q1"])
    random.Random(1).shuffle(entities)
    assert store_of(tmp_path, entities, chunk_bytes=500).info.fingerprint == first


def test_the_fingerprint_follows_every_part_of_the_content(tmp_path):
    dumps = [
        [entity("Q1", "A")],
        [entity("Q2", "A")],
        [entity("Q1", "a")],
        [entity("Q1", "A", aliases=["B"])],
        [entity("Q1", "A", sitelinks=1)],
        [entity("Q1", "A", revision=1)],
        [entity("Q1", "A", P17="Q2")],
        [entity("Q1", "A"), entity("P17", "country")],
        [entity("Q1", "A"), entity("P17", "country", aliases=["state"])],
    ]
    assert len({store_of(tmp_path, dump).info.fingerprint for dump in dumps}) == len(dumps)


@pytest.mark.parametrize("order", [1, -1])
def test_the_latest_revision_of_a_repeated_entity_wins_whole(tmp_path, order):
    old = [entity("Q1", "Bombay", revision=9, P17="Q2"), entity("P17", "land", revision=9)]
    new = [entity("Q1", "Mumbai", revision=10, P17="Q3"), entity("P17", "country", revision=10)]
    expected = store_of(tmp_path, new).summary
    source = store_of(tmp_path, (old + new + new)[::order])
    assert source.summary == replace(expected, repeated=2)
    assert (named(source, "Bombay"), named(source, "Mumbai")) == ([], ["Q1"])
    assert (subjects(source, "Q2", "P17"), subjects(source, "Q3", "P17")) == ([], ["Q1"])


@pytest.mark.parametrize(
    ("revisions", "winner", "by_order"),
    [
        ((None, None), 1, 2),
        ((7, 7), 1, 2),
        ((7, None), 1, 2),
        ((None, 7), 1, 2),
        ((8, 7), 0, 0),
        ((7, 8), 1, 0),
        ((8, None, 7), 1, 2),
    ],
)
def test_the_later_dump_wins_where_revisions_do_not_decide(tmp_path, revisions, winner, by_order):
    dumps = [
        write_dump(
            tmp_path / f"{n}.json",
            [entity("Q1", f"Copy {n}", revision=r, P17=f"Q{n + 5}"), entity("P17", f"land {n}", revision=r)],
        )
        for n, r in enumerate(revisions)
    ]
    summary = build_store(dumps, tmp_path / "store.db").summary
    assert (summary.items, summary.repeated, summary.taken_from_later_dump) == (1, 2, by_order)
    source = open_store(tmp_path / "store.db")
    assert [n for n in range(3) if named(source, f"Copy {n}")] == [winner]
    assert [n for n in range(3) if subjects(source, f"Q{n + 5}", "P17")] == [winner]
    assert source.properties(["P17"])["P17"].label == f"land {winner}"


def test_the_snapshot_is_the_day_of_the_newest_edit(tmp_path):
    days = ("2024-03-01T10:00:00Z", "2026-09-07T23:59:59Z", "soon")
    entities = [entity(f"Q{n}") | {"modified": day} for n, day in enumerate(days, 1)]
    assert store_of(tmp_path, entities, chunk_bytes=50).info.snapshot == "2026-09-07"
    assert store_of(tmp_path, villages(1)).info.snapshot is None


def test_only_a_record_with_a_revision_is_whole(tmp_path):
    described = store_of(tmp_path, [entity("Q1", revision=3), entity("Q2")]).describe(["Q1", "Q2"])
    assert (described["Q1"].whole, described["Q2"].whole) == (True, False)


def test_min_sitelinks_spares_the_values_of_qualifiers(tmp_path):
    entities = [entity("Q1", sitelinks=5, P166=claim("Q2", P1686="Q3")), entity("Q3"), entity("Q4")]
    assert store_of(tmp_path, entities, min_sitelinks=5).describe(["Q3", "Q4"]).keys() == {"Q3"}


def test_min_sitelinks_spares_what_kept_items_need_and_hides_no_rival_answer(tmp_path):
    entities = [
        entity("Q1", "Film", sitelinks=5, P57="Q2", P31="Q3", P2047=quantity("+90", "Q6")),
        entity("Q2", "Director", P19="Q7"),
        entity("Q3", "class", P279="Q4"),
        entity("Q4", "superclass", P279=["Q5", "Q3"]),
        entity("Q5", "root"),
        entity("Q6", "minute"),
        entity("Q7", "Birthplace"),
        entity("Q8", "Short", sitelinks=4, P57="Q2"),
    ]
    source = store_of(tmp_path, entities, min_sitelinks=5)
    assert set(source.describe([each["id"] for each in entities])) == {f"Q{n}" for n in range(1, 7)}
    assert [named(source, name) for name in ("Film", "Director", "Short")] == [["Q1"], [], []]
    assert subjects(source, "Q2", "P57") == ["Q1", "Q8"]
    assert store_of(tmp_path, entities[:-1], min_sitelinks=5).info.fingerprint != source.info.fingerprint


@pytest.mark.parametrize(("count", "crowded"), [(2, False), (3, True)])
def test_only_items_that_are_not_obscure_make_a_crowd(tmp_path, monkeypatch, count, crowded):
    monkeypatch.setattr(assemble, "CROWDED_ITEMS", 3)
    entities = [entity(f"Q{n + 1}", sitelinks=4 if n < count else 3) for n in range(9)]
    assert store_of(tmp_path, entities).info.crowded == crowded


@pytest.mark.parametrize(
    "table",
    [
        "item,sitelinks\nQ2,90\nQ404,1\n",
        "Q2,90\nQ404,1\n",
        "item,sitelinks\nQ2,9.0E+01\n",
        "\ufeffCount;QID\r\n90.0;q2\r\n\r\n90;Q2\r\n",
        "item\tsitelinks\n<http://www.wikidata.org/entity/Q2>\t90\n",
    ],
)
def test_prominence_overrides_the_dump(tmp_path, table):
    (tmp_path / "counts.csv").write_text(table, encoding="utf-8")
    entities = [entity("Q1", "Paris", sitelinks=3), entity("Q2", "Paris")]
    source = store_of(tmp_path, entities, prominence=tmp_path / "counts.csv", min_sitelinks=1)
    assert named(source, "Paris") == ["Q2", "Q1"]
    assert source.describe(["Q2"])["Q2"].sitelinks == 90


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Q1,many", "line 2: 'many' is not a count"),
        ("Q1,1.234", "line 2: '1.234' is not a count"),
        ("Q1,-1", "line 2: '-1' is not a count"),
        ("Paris,3", "line 2: 'Paris' is not an item"),
        ("Q1,3\nQ1,4", "line 3: Q1 already has another count"),
        ("", "has no rows"),
    ],
)
def test_bad_prominence_is_named(tmp_path, rows, message):
    (tmp_path / "counts.csv").write_text(f"item,sitelinks\n{rows}\n")
    with pytest.raises(InputError, match=message):
        store_of(tmp_path, villages(1), prominence=tmp_path / "counts.csv")
    assert {path.name for path in tmp_path.iterdir()} == {"counts.csv", "dump.json"}
