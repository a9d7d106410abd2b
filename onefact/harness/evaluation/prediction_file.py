"""Matches a file of predictions to the questions."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from onefact.harness.evaluation.predictions import Prediction, from_fields
from onefact.harness.questions import Question
from onefact.harness.questions.fields import ID_NAMES, tidy_id
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, read_table

MISSING = Prediction(status="declined", reason="no_prediction")

_COLUMNS = (
    Column("id", ID_NAMES),
    Column("question", ("query",)),
    # A file may hold the gold as `answer` beside its `prediction`.
    Column("prediction", ("predicted_answer", "prediction_text", "answer")),
    *map(Column, ("status", "reason", "detail", "answer_id", "records")),
)


def read_predictions(path: Path, questions: Sequence[Question]) -> dict[Question, Prediction]:
    """A prediction for each question, by its id or else by its text. A question with none was declined."""
    by_id: dict[str, tuple[Prediction, Row]] = {}
    by_text: dict[str, tuple[Prediction, Row]] = {}
    ids_count = any(question.has_own_id for question in questions)
    for row in _rows(path):
        prediction = from_fields(row.values | {"answer": row.values.get("prediction")}, row.where)
        own_id, text = tidy_id(row.text("id")), _spaced(row.text("question"))
        if not own_id and not text:
            raise InputError(f"{row.where}: the prediction has no id and no question. Add one of them.")
        index, key = (by_id, own_id) if own_id and (ids_count or not text) else (by_text, text)
        earlier, earlier_row = index.setdefault(key, (prediction, row))
        if earlier != prediction:
            raise InputError(
                f"{row.where}: line {earlier_row.line} predicts otherwise for it. Keep only one."
            )

    matched = {}
    for question in questions:
        if found := by_id.get(question.id) or by_text.get(_spaced(question.text)):
            matched[question], row = found
            if row.text("question") and _letters(row.text("question")) != _letters(question.text):
                raise InputError(
                    f"{row.where}: the id {question.id} is another question's. Is it the right file?"
                )
    if not matched:
        raise InputError(f"No prediction in {path} has the id or text of a question. Is it the right file?")
    return dict.fromkeys(questions, MISSING) | matched


def _rows(path: Path) -> Iterator[Row]:
    any_answer = False
    for row in read_table(path, _COLUMNS, others=True):
        if row.values and row.values.keys().isdisjoint(column.name for column in _COLUMNS):
            if ".json" not in path.name.lower():
                break
            # TriviaQA's own format is one object of answers by id.
            any_answer = True
            yield from (Row(row.source, row.line, {"id": k, "prediction": v}) for k, v in row.values.items())
        else:
            any_answer = any_answer or not row.values.keys().isdisjoint(("prediction", "status"))
            yield row
    if not any_answer:
        raise InputError(f"{path} has no predictions. Give it the columns `id` and `answer`.")


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
