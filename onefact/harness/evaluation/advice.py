"""Notes on what could make a figure mislead, each with the option that helps."""

from collections.abc import Iterator, Sequence

from onefact.harness.digests import question_key
from onefact.harness.evaluation.predictions import LOW_CONFIDENCE, Prediction
from onefact.harness.questions import Question
from onefact.support.errors import some_of

_SUSPICIOUSLY_MANY = 10


def on_confidences(answers: Sequence[Prediction], min_confidence: float | None) -> Iterator[str]:
    bare = [each.confidence is None for each in answers if each.answer and not each.records]
    if any(bare) and not all(bare):
        yield f"Some answers ({sum(bare):,}) have no numeric `confidence`, and so pass any threshold."
    if min_confidence and all(each.confidence is None and each.reason != LOW_CONFIDENCE for each in answers):
        yield "No answer has a number as its `confidence`, so --min-confidence declines none."


def on_answers(pairs: Sequence[tuple[Question, Prediction]], *, has_facts: bool) -> Iterator[str]:
    answered = [(question, each) for question, each in pairs if each.answer]
    if len(answered) >= _SUSPICIOUSLY_MANY and all(
        not each.records and each.answer in (*q.golds[:1], "|".join(q.golds)) for q, each in answered
    ):
        yield "Every answer is its gold, to the letter. If that is a mistake, see --prediction-column."
    if any(each.kind == "list" for _, each in answered) and all(q.members is None for q, _ in pairs):
        yield "Some answers are lists. If the golds are their members, add --lists for recall and F1."
    in_words = sum(
        bool(q.gold_ids)
        and set(q.golds) <= set(q.gold_ids)
        and not (each.answer_id or each.records or each.values)
        for q, each in answered
    )
    if in_words and not has_facts:
        yield f"{in_words:,} answers in words go unscored, since the golds are ids. Give --store or --live."


def on_blanks(questions: Sequence[Question]) -> Iterator[str]:
    if blank := [question.id for question in questions if not question.text]:
        yield f"Rows with no question, such as a total, lower the figures: {some_of(blank)}. Remove them."


def on_repeats(questions: Sequence[Question]) -> Iterator[str]:
    if repeats := len(questions) - len({question_key(question) for question in questions}):
        yield (
            f"{repeats:,} of the {len(questions):,} questions repeat an earlier one. "
            "The intervals take them to be independent, and so are too narrow. Remove the repeats."
        )
