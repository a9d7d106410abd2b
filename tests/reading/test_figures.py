"""A true date or figure is never contradicted, however it is spelt, and a far one is never supported."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from onefact import Reader
from onefact.linking import read_sentence
from onefact.reader import reader_over
from onefact.reader.english.literals import literal
from onefact.reader.logic.context import Context
from onefact.sources.memory import MemorySource
from tests.reading.world import PROPERTIES, WORLD

seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)


def verdicts(fact, claim, spellings):
    reader = reader_over(MemorySource.from_text(PROPERTIES, WORLD, fact))
    return {spelling: reader.check(claim.format(spelling)).verdict.value for spelling in spellings}


def spelt_dates(day):
    layouts = ["%d %B %Y", "%B %d, %Y", "%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%A, %d %b %Y"]
    return [*map(day.strftime, [*layouts, "%d %B '%y", "%B %Y", "%Y", "'%y"]), f"the {day.year // 10}0s"]


def spelt_figures(number):
    grouped = f"{number:,}"
    rounded = [f"{number / 1e6:.2f} million", f"{number / 1e6:.2f}M", f"{round(number / 1e3)}k"]
    return [str(number), grouped, grouped.replace(",", " "), f"about {number / 1e6:.1f} million", *rounded]


@seeded
@given(st.dates(date(1100, 1, 1), date(2019, 12, 31)))
def test_a_true_date_is_supported_in_any_spelling(day):
    spellings = [*spelt_dates(day), day.strftime("%B %d"), day.strftime("%d %B")]
    found = verdicts(f"Q9101 = {{ P569 = {day} }}", "Ines Varga was born in {}", spellings)
    assert {one for one, verdict in found.items() if verdict != "supported"} == set()


@seeded
@given(st.dates(date(1100, 1, 1), date(1900, 12, 28)), st.integers(110, 190))
def test_a_far_date_is_never_supported(day, years):
    other = date(day.year + years, day.month, min(day.day, 28))
    found = verdicts(f"Q9101 = {{ P569 = {day} }}", "Ines Varga was born in {}", spelt_dates(other))
    assert "supported" not in found.values()


@seeded
@given(st.integers(1_000_000, 900_000_000))
def test_a_true_figure_or_bound_is_supported_and_a_far_figure_contradicted(number):
    fact, claim = f"Q9011 = {{ P1082 = {{ amount = {number} }} }}", "Marlund has a population of {}"
    bounds = [f"over {number - 1}", f"{number // 2:,}+", f"<{number + 1:,}", f"at most {number}"]
    assert set(verdicts(fact, claim, [*spelt_figures(number), *bounds]).values()) == {"supported"}
    assert set(verdicts(fact, claim, spelt_figures(number * 3)).values()) == {"contradicted"}


@seeded
@given(st.integers(-9000, 9000).filter(bool))
def test_a_true_height_is_never_contradicted_in_any_unit(metres):
    fact = f'Q9012 = {{ P2044 = {{ amount = {metres}, unit = "Q11573" }} }}'
    side = f"{abs(metres)} metres {'below' if metres < 0 else 'above'} sea level"
    spellings = [f"{metres} m", f"{metres:,}m".replace("-", "−"), f"{metres / 0.3048:,.0f} ft", side]
    assert "contradicted" not in verdicts(fact, "The elevation of Kesmet is {}", spellings).values()


@pytest.mark.parametrize(
    ("text", "word", "read"),
    [
        ("born on March 14, 1879, in Ulm", "march", "March 14, 1879"),
        ("born on Nov. 7, 1867 in Warsaw", "nov", "Nov. 7, 1867"),
        ("Einstein (14 March 1879 – 18 April 1955) was", "14", "14 March 1879"),
        ("Einstein (14 March 1879 – 18 April 1955) was", "18", "18 April 1955"),
        ("a population of about 2.1 million people in all", "about", "about 2.1 million people"),
        ("at 8,849 metres (29,032 ft) high", "8", "8,849 metres"),
        ("at 8,849 metres (29,032 ft) high", "29", "29,032 ft"),
        ("at 8,849 metres (29,032 ft) high", "849", None),
    ],
)
def test_a_literal_is_found_in_the_middle_of_a_sentence(text, word, read):
    sentence = read_sentence(text)
    chart = Reader()._pipeline.vocabulary()[0].chart(sentence, [], Context())
    found = literal(chart, sentence.words.index(word))
    assert max((thing.mention.span.text for _, thing in found), key=len, default=None) == read
