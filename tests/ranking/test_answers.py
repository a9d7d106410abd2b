"""What a ranked answer is, and the options that govern it."""

import subprocess
import sys

import pytest

from onefact import InputError
from onefact.reader import reader_over
from onefact.reader.ranking.pipeline import choose
from tests.ranking.world import LONG, MORE, ask, pipeline
from tests.reading.world import ANSWERED, film, source_with, triples

RANKED = {
    LONG: "Ines Varga",
    "Marlund is the chief port of which country?": "Veldavia",
    "Tomas Quill was elected the first honorary warden of which country in 1850?": "Veldavia",
    "Which reclusive eccentric wrote Thornfield?": "Edda Quill",
    "Which reclusive eccentric wrote Thornfield between 1850 and 1852?": "Edda Quill",
    "Who painted Blue Harvesters in 1902?": "Mirela Stroud",
    "Mirela Stroud and Edda Quill quarrelled daily while shooting which moody film?": "Night Ferry",
    "The city of Kesmet, formerly Kessa, is the capital of which country in the cold north?": "Ostrany",
    "Fort Tansy, known for its herring and its fogs, is in which US state?": "Ostrany Plains",
    "Which 19th century scribbler wrote Thornfield, a tale of ghosts and debts?": "Edda Quill",
    "Which film starring Tomas Quill and Mirela Stroud baffled the critics?": "Copper Tide",
    "In which city was the former novelist Tomas Quill born, as his admirers like to recall?": "Marlund",
}


@pytest.mark.parametrize(("question", "expected"), RANKED.items())
def test_a_question_that_full_declines_is_ranked(question, expected):
    assert not reader_over(source_with(MORE), policy="full").ask(question)
    result = ask(question)
    assert result.answer == expected, result
    assert 0 < result.confidence < 1


def test_a_ranked_answer_has_its_records_and_unread_words():
    result = ask("Who directed the 1984 film Undertow, a gloomy tale of smugglers?")
    assert result.unread == ("gloomy", "tale", "smugglers")
    assert triples(result)[0] == ("Q9201", "P57", "Q9101")
    assert "P577" in [record.property for record in result.records]
    assert (result.answer_id, result.values[0].id) == ("Q9101", "Q9101")


def test_what_full_answers_is_left_as_it_is():
    full = reader_over(source_with(MORE), policy="full")
    for question in ANSWERED:
        assert ask(question) == full.ask(question)
        assert ask(question).confidence is None


def test_the_threshold_admits_a_confidence_equal_to_it():
    confidence = ask(LONG).confidence
    assert ask(LONG, min_confidence=confidence)
    declined = ask(LONG, min_confidence=confidence + 0.001)
    assert declined == reader_over(source_with(MORE), policy="full").ask(LONG)


def test_confirmed_claims_raise_the_confidence():
    plain = ask("Who directed Undertow, a gloomy tale of smugglers that baffled the critics?")
    backed = ask("Which French director directed the 1984 film Undertow, a tale that baffled the critics?")
    assert backed.confidence > plain.confidence


@pytest.mark.parametrize("threshold", [-0.1, 1.5, 90, float("nan"), "0.9"])
def test_a_threshold_that_is_no_probability_is_refused(threshold):
    with pytest.raises(InputError, match="from 0 to 1"):
        reader_over(source_with(MORE), policy="likely", min_confidence=threshold)


def test_a_batch_gives_what_single_questions_do():
    questions = [*RANKED, "Who is my father?", "", *ANSWERED]
    assert [trace.result for trace in pipeline().read(questions)] == list(map(ask, questions))


def test_the_rounds_do_not_grow_with_the_batch():
    class Counting:
        def __init__(self):
            self.source, self.calls = source_with(MORE), 0

        def __getattr__(self, name):
            self.calls += name in ("names", "statements", "describe")
            return getattr(self.source, name)

    def calls(questions):
        pipeline(source=(source := Counting())).read(questions)
        return source.calls

    assert calls(list(RANKED) * 5) == calls(list(RANKED)) < sum(calls([one]) for one in RANKED) / 3


def test_a_relation_off_the_allowlist_is_never_ranked(tmp_path):
    path = tmp_path / "allowlist.toml"
    path.write_text('format = 1\nreplace = true\n[P50]\nanswer = "agent"\nbackward = ["write"]\n')
    assert not ask(LONG, allowlist=path)
    assert ask("Which reclusive eccentric wrote Thornfield?", allowlist=path).answer == "Edda Quill"


def test_namesakes_are_weighed_as_under_the_other_policies():
    assert not ask(LONG, MORE + film("Undertow", sitelinks=100).replace("100", "50"), exact=True)
    famous = film("Undertow", sitelinks=900)
    assert ask(LONG, famous).answer == "Kenji Oda"
    assert not ask(
        LONG, film("Undertow", sitelinks=900) + film("Undertow", "Q9101", number=9901, sitelinks=800)
    )


def test_rival_values_share_one_whole_of_confidence():
    assert choose([None, None, "short"], [0.9, 0.6, 0.99]) == (0, 0.6)
    assert choose([None, None], [0.2, 0.7]) == (1, 0.7)
    assert choose(["short"], [0.99]) is None


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_the_other_policies_load_neither_the_ranker_nor_numpy():
    done = run(
        "import sys, onefact; assert onefact.Reader(policy='full').ask('Who directed Jaws?');"
        "print([name for name in sys.modules if name == 'numpy' or 'ranking' in name or 'loose' in name])"
    )
    assert done.stdout == "[]\n", done.stderr


def test_a_missing_extra_says_what_to_install():
    done = run("import sys; sys.modules['numpy'] = None; import onefact.reader.ranking")
    assert "InputError" in done.stderr
    assert "pip install 'onefact[likely]'" in done.stderr
