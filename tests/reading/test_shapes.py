"""Runs the examples that stand beside each sentence shape."""

import re
from functools import cache

import pytest

from onefact.allowlists import load_allowlist
from onefact.linking import link, lookups, read_sentence
from onefact.reader.decision.explanation import form_text
from onefact.reader.english import Grammar
from onefact.reader.english.shapes import SHAPES
from onefact.reader.logic.context import Context
from onefact.sources import Candidate, NameKind, Namesakes
from tests.reading.world import source_with

NAME = re.compile(r"[A-Z]\w+( [A-Z]\w+)*|peru")


STATEMENTS = {text for shape in SHAPES if shape.is_statement for text in (*shape.reads, *shape.refuses)}


@cache
def grammar():
    allowlist = load_allowlist()
    return Grammar(allowlist, source_with().properties(allowlist.relations))


def forms(question):
    """The forms of a question in which every run of capitalised words names something."""
    sentence = read_sentence(question)
    sentence.is_claim = question in STATEMENTS
    wanted = lookups(sentence)
    known = [
        one.span
        for one in wanted
        if NAME.fullmatch(one.span.text) and (one.marked or one.span.text.islower())
    ]
    names = {span: Namesakes((Candidate(f"Q{n}", 50, NameKind.LABEL),)) for n, span in enumerate(known, 1)}
    parsed = grammar().propose(
        sentence, link(sentence, wanted, names, crowded=False), Context(), reads_years=True
    )
    linked = [reading for reading in parsed.readings if all(m.candidates for m in reading.mentions)]
    return [form_text(reading.query, reading.words) for reading in linked]


@pytest.mark.parametrize(("question", "form"), [pair for shape in SHAPES for pair in shape.reads.items()])
def test_an_example_gives_its_form(question, form):
    assert form in forms(question)
    assert not grammar().unreadable(read_sentence(question))


@pytest.mark.parametrize("question", [question for shape in SHAPES for question in shape.refuses])
def test_a_counter_example_has_no_reading(question):
    assert forms(question) == []


@pytest.mark.parametrize("shape", SHAPES, ids=lambda shape: shape.name)
def test_a_shape_has_an_example_that_no_other_reads(shape, monkeypatch):
    assert shape.refuses
    monkeypatch.setattr(shape.build, "__code__", _rejecting(shape.build))
    assert any(form not in forms(question) for question, form in shape.reads.items())


def _rejecting(build):
    assert build.__closure__ is None
    return (lambda *parts: None).__code__
