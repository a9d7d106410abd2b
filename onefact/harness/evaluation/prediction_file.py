"""Matches a file of predictions to the questions."""

import filecmp
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from onefact.harness.digests import question_key
from onefact.harness.evaluation import tool_logs
from onefact.harness.evaluation.predictions import Prediction, from_fields
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.questions.fields import ID_NAMES, QUESTION_NAMES
from onefact.support.errors import InputError, some_of
from onefact.support.tables import Column, Row, read_table
from onefact.support.tables.rows import name_key

MISSING = Prediction(status="declined", reason="no_prediction")

# A file may hold the gold as `answer` beside its `prediction`.
_ANSWER = Column("prediction", ("predicted_answer", "prediction_text", "answer"))
_COLUMNS = (
    Column("id", (*ID_NAMES, "uid")),
    Column("question", ("query", "problem")),
    *map(Column, ("status", "reason", "detail", "answer_id", "records", "confidence")),
    *map(Column, ("kind", "values", "at_least")),
)


def read_predictions(
    path: Path, questions: Sequence[Question], column: str | None = None, encoding: str | None = None
) -> tuple[dict[Question, Prediction], list[str]]:
    """A prediction for each question, by its id or else by its text, and notes on all that is unmatched."""
    by_id, by_text = _indexed(_rows(path, column, encoding), questions)
    notes, ids = [], {question.id for question in questions}
    if "0" in by_id and all(map(str.isdecimal, by_id)) and "0" not in ids:
        shifted = {str(int(key) + 1): found for key, found in by_id.items()}
        if not any(question.has_own_id for question in questions):
            by_id, notes = shifted, ["Its ids count from 0, so id 0 was taken for the first question."]
        elif shifted.keys() == ids:
            raise InputError(f"The ids in {path} count from 0, and the questions' from 1. Make them agree.")
    matched = {q: found for q in questions if (found := by_id.get(q.id) or by_text.get(_spaced(q.text)))}
    if not matched:
        raise InputError(f"No prediction in {path} has the id or text of a question. Is it the right file?")
    takers: dict[int, Question] = {}
    for question, (_, row) in matched.items():
        takers.setdefault(id(row), question)
        if not _fits(row, question):
            raise InputError(
                f"{row.where}: the id {question.id} is another question's. Is it the right file?"
            )
    unused = [key for key, (_, row) in (by_id | by_text).items() if id(row) not in takers]
    borrowing = [q.id for q, (_, row) in matched.items() if question_key(takers[id(row)]) != question_key(q)]
    odd = {
        "Predictions that match no question": unused,
        "Questions with no prediction, which count as declined": [
            q.id for q in questions if q not in matched
        ],
        "Questions that get another's prediction, for want of an id of their own": borrowing,
    }
    notes += [f"{what}: {len(keys):,} ({some_of(keys)})." for what, keys in odd.items() if keys]
    return {q: matched[q][0] if q in matched else MISSING for q in questions}, notes


def _indexed(rows: Iterator[Row], questions: Sequence[Question]) -> list[dict[str, tuple[Prediction, Row]]]:
    """The predictions by id, and those that go by their question's text."""
    indexes: list[dict[str, tuple[Prediction, Row]]] = [{}, {}]
    ids, texts = {q.id for q in questions if q.has_own_id}, {_spaced(q.text) for q in questions}
    for row in rows:
        prediction = from_fields(row.values | {"answer": row.values.get("prediction")}, row.where)
        own_id, text = row.identifier("id"), _spaced(row.text("question"))
        # Inspect numbers the samples that have no id, and may wrap the question in a prompt.
        if (prompt := _spaced(row.text(tool_logs.PROMPT))) and prompt in texts:
            own_id, text = own_id if own_id in ids and not own_id.isdecimal() else "", prompt
        if not own_id and not text:
            raise InputError(f"{row.where}: the prediction has no id and no question. Add one of them.")
        is_by_text = not own_id or bool(text and not ids)
        earlier, first = indexes[is_by_text].setdefault(text if is_by_text else own_id, (prediction, row))
        if earlier != prediction:
            raise InputError(f"{row.where}: line {first.line} predicts otherwise for it. Keep only one.")
    return indexes


def refuse_golds_as_predictions(question_set: QuestionSet, path: Path, column: str | None) -> None:
    """One file may hold both golds and predictions, but not in one column."""
    source = question_set.path
    if not (source and source.is_file() and path.is_file() and filecmp.cmp(source, path, shallow=False)):
        return
    rows = read_table(path, [Column("question", QUESTION_NAMES)], others=True, encoding=question_set.encoding)
    row = next(rows, None)
    names = {name_key(name): name for name in (row.values if row else ())}

    def first_of(*candidates: str | None) -> str | None:
        return next((key for name in candidates if name and (key := name_key(name)) in names), None)

    said = first_of(column) if column else first_of(*_ANSWER.names)
    gold = (
        first_of(question_set.answer_column) if question_set.answer_column else first_of("answers", "answer")
    )
    if said is not None and said == gold:
        raise InputError(
            f"{path} would give its column {names[said]!r} as both the golds and the predictions. "
            f"Name them with --answer-column and --prediction-column. It has: {', '.join(names.values())}."
        )


def _rows(path: Path, column: str | None, encoding: str | None) -> Iterator[Row]:
    columns = [replace(_ANSWER, chosen=column, required=bool(column)), *_COLUMNS]
    table = read_table(path, columns, others=True, encoding=encoding)
    any_answer, others = False, list[str]()
    for row in tool_logs.inspect_archive_rows(path) if path.suffix == ".eval" else table:
        if tool_logs.is_from_a_tool(row.values):
            any_answer = True
            yield from tool_logs.rows_of(row)
        elif row.values and row.values.keys().isdisjoint(column.name for column in columns):
            if ".json" not in path.name.lower():
                break
            # TriviaQA's own format is one object of answers by id.
            any_answer = True
            yield from (Row(row.source, row.line, {"id": k, "prediction": v}) for k, v in row.values.items())
        else:
            any_answer = any_answer or not row.values.keys().isdisjoint(("prediction", "status"))
            others = others or [name for name in row.values if name not in ("id", "question")]
            yield row
    if not any_answer:
        choice = f", or name one of {', '.join(others)} with --prediction-column" if others else ""
        raise InputError(f"{path} has no predictions. Give it the columns `id` and `answer`{choice}.")


def _fits(row: Row, question: Question) -> bool:
    asked, text, prompt = map(_letters, (question.text, row.text("question"), row.text(tool_logs.PROMPT)))
    return text in ("", asked) and (not prompt or asked in prompt)


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
