import json

import pytest

from onefact.support.errors import InputError
from onefact.support.tables import limits, read_text
from onefact.support.tables.decoding import DETECT
from tests.store.dumps import villages, write_dump

OTHERS = {"cp1250": "Wałęsa", "mac_roman": "Zürich", "shift_jis": "日本", "cp1251": "Кто"}


def saved(folder, text, encoding):
    (folder / "q.csv").write_bytes(text.encode(encoding))
    return folder / "q.csv"


@pytest.mark.parametrize("word", ["Émile", "“Jaws”", "£5", "naïve", "Ñandú", "½", "Åland", "€9", "‘Nýrsko’"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp1252"])
def test_unicode_and_windows_1252_are_read_right_and_only_the_latter_is_named(
    tmp_path, caplog, word, encoding
):
    text = f"question\nWhere is {word}?\n"
    assert read_text(saved(tmp_path, text, encoding)) == text
    assert ("not Unicode, and was read as" in caplog.text) is (encoding == "cp1252")


@pytest.mark.parametrize("encoding", OTHERS)
def test_another_code_page_is_never_taken_in_silence_and_can_be_named(tmp_path, caplog, encoding):
    path = saved(tmp_path, text := f"question\nWhere is {OTHERS[encoding]}?\n", encoding)
    assert (read_text(path, encoding), caplog.text) == (text, "")
    read_text(path)
    assert "save it as UTF-8" in caplog.text and "--encoding" not in caplog.text
    read_text(path, DETECT)
    assert "--encoding" in caplog.text


@pytest.mark.parametrize(
    "text", ["BMW,MZ\n", "ID3,x\n", "a\x1b[31mé\n", "a\n" * limits.HEAD_BYTES + "é"], ids=len
)
def test_odd_utf8_is_still_text(tmp_path, text):
    assert read_text(saved(tmp_path, text, "utf-8")) == text


@pytest.mark.parametrize("name", ["klingon", "zip"])
def test_an_unknown_encoding_is_refused(tmp_path, name):
    with pytest.raises(InputError, match="There is no encoding"):
        read_text(saved(tmp_path, "plain", "ascii"), name)


def test_a_seal_keeps_the_encoding_and_leaves_unicode_files_alone(tmp_path, monkeypatch, cli):
    monkeypatch.chdir(tmp_path)
    saved(tmp_path, "question,answer\nWho led it?,Wałęsa\n", "cp1250")
    (tmp_path / "said.csv").write_text("id,answer\n1,Wałęsa\n", encoding="utf-8")
    cli("seal", "s", "q.csv", "--predictions", "said.csv", "--encoding", "cp1250")
    assert json.loads(cli("run", "s", "--json")[1])["outcomes"]["said.csv"]["figures"]["exact_match"] == 1


@pytest.mark.parametrize(
    ("command", "table"),
    [
        ("store build dump.json -o new.db --jobs 1 --prominence", "item,sitelinks,note\nQ1,5,Wałęsa\n"),
        ("report s --verdicts", "id,correct,prediction\n1,true,Wałęsa\n"),
        ("review --file", "text\nWałęsa led it.\n"),
        ("audit ask-rate", "id,body\n1,@Wałęsa is it so?\n"),
    ],
)
def test_a_command_that_suggests_the_flag_takes_it(tmp_path, monkeypatch, cli, caplog, command, table):
    monkeypatch.chdir(tmp_path)
    write_dump(tmp_path / "dump.json", villages(1))
    (tmp_path / "set.csv").write_text(
        "question,answer,prediction\nWho led it?,Lech,Wałęsa\n", encoding="utf-8"
    )
    cli("seal", "s", "set.csv", "--predictions", "set.csv")
    cli("run", "s")
    arguments = *command.split(), saved(tmp_path, table, "cp1250")
    assert cli(*arguments, "--encoding", "cp1250")[0] == 0 and not caplog.text
    cli(*arguments)
    assert "give --encoding" in caplog.text
