"""The shipped weights, and the encoder's files."""

import subprocess
import sys

import pytest

from onefact import InputError, Reader
from onefact.reader.learned.model import WEIGHTS, load_model
from scripts.likely.wordings import lexicon

ASK = "Who directed Jaws?"


def test_the_weights_are_small_and_were_trained_on_todays_wordings():
    assert WEIGHTS.stat().st_size < 1_000_000
    assert load_model().lexicon == lexicon()


def test_the_grammar_reads_the_plain_question_of_every_intent(extract_store):
    grammar = Reader.open(extract_store)._pipeline.vocabulary()[0]
    plain = {question for intent in load_model().lexicon.intents for question in intent.means}
    assert [question for question in plain if not grammar.plain_question(question)] == []


def test_a_folder_without_the_encoder_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("ONEFACT_ENCODER", str(tmp_path))
    with pytest.raises(InputError, match=r"there is no .*tokenizer\.json.*hf download"):
        Reader(policy="likely").ask(ASK)


def test_another_file_than_the_pinned_one_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("ONEFACT_ENCODER", str(tmp_path))
    (tmp_path / "tokenizer.json").write_text("{}")
    with pytest.raises(InputError, match="not the file"):
        Reader(policy="likely").ask(ASK)


def test_a_hub_out_of_reach_says_how_to_get_it(monkeypatch):
    def unreachable(*_, **__):
        raise FileNotFoundError

    monkeypatch.delenv("ONEFACT_ENCODER", raising=False)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", unreachable)
    with pytest.raises(InputError, match=r"did not download.*ONEFACT_ENCODER"):
        Reader(policy="likely").ask(ASK)


def test_without_the_extra_only_likely_fails_and_it_names_the_extra():
    script = f"""
import sys; sys.modules.update(numpy=None, onnxruntime=None, tokenizers=None, huggingface_hub=None)
from onefact import Reader
print(Reader(policy="full").ask({ASK!r})); Reader(policy="likely").ask({ASK!r})"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.stdout == "Steven Spielberg\n"
    assert "pip install 'onefact[likely]'" in done.stderr
