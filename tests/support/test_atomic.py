import os
import stat

import pytest

from onefact.support.atomic import atomic_path, write_atomic
from onefact.support.errors import InputError


def test_a_write_replaces_the_file_through_a_link_and_keeps_its_permissions(tmp_path):
    target, link = tmp_path / "report.md", tmp_path / "latest.md"
    write_atomic(target, b"old")
    target.chmod(0o600)
    link.symlink_to(target)
    write_atomic(link, "né\r\n")
    assert target.read_bytes() == "né\r\n".encode()
    assert stat.S_IMODE(target.stat().st_mode) == 0o600
    assert sorted(tmp_path.iterdir()) == [link, target]


@pytest.mark.parametrize("fault", [KeyboardInterrupt, OSError])
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path, fault):
    target = tmp_path / "answers.jsonl.gz"
    target.write_text("old")
    with pytest.raises(fault), atomic_path(target) as temporary:
        assert temporary.name.endswith(".jsonl.gz")
        temporary.write_text("half")
        raise fault
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with atomic_path(tmp_path / "pipe") as path:
        assert path == tmp_path / "pipe"
    assert path.is_fifo()


@pytest.mark.parametrize(("name", "message"), [(".", "is a folder"), ("absent/file", "does not exist")])
def test_a_path_that_cannot_be_written(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_atomic(tmp_path / name, "")
