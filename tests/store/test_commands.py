import json

import pytest

from tests.store.dumps import entity, villages, write_dump


def test_build_then_info(tmp_path, cli):
    dump = write_dump(tmp_path / "dump.json", [*villages(3), "oops", entity("P17", "country")])
    store = tmp_path / "[bold]store.db"
    status, built, errors = cli("store", "build", dump, "-o", store, "--skip-malformed", "--min-sitelinks", 1)
    assert status == 0
    assert "Reading: 4 entities, 100%" in errors
    assert "Skipped line 5" in errors
    assert cli("store", "info", store, "--check") == (0, built, "")
    assert str(store) in built
    info = json.loads(cli("store", "info", store, "--json")[1])
    counts = {"format": 3, "items": 3, "properties": 1, "statements": 3, "names": 2, "skipped_lines": 1}
    assert info.items() >= counts.items()
    assert info["fingerprint"] in built


def test_a_dump_without_properties_is_pointed_out(tmp_path, cli):
    dump = write_dump(tmp_path / "dump.json", villages(1))
    assert "has no properties" in cli("store", "build", dump, "-o", tmp_path / "store.db")[2]


@pytest.mark.parametrize(
    ("dump", "output", "message"),
    [
        ("absent.json", "store.db", "Cannot read the dump"),
        (".", "store.db", "Cannot read the dump"),
        ("dump.json", "dump.json", "replace its own input"),
        ("dump.json", ".", "is a folder"),
        ("dump.json", "absent/store.db", "folder does not exist"),
    ],
)
def test_bad_paths(tmp_path, cli, dump, output, message):
    before = write_dump(tmp_path / "dump.json", villages(1)).read_bytes()
    status, _, errors = cli("store", "build", tmp_path / dump, "-o", tmp_path / output)
    assert (status, len(errors.splitlines())) == (2, 1)
    assert message in errors
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]
