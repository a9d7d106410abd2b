"""Reads the questions of a seal of any format, as today's questions that give the sealed verdicts."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from onefact.harness.digests import questions_digest
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.questions.golds import texts_in
from onefact.support.tables import as_id, as_text


def questions_in_format(question_set: QuestionSet, version: int) -> tuple[list[Question], str]:
    """The questions, and their digest as a seal of that format has it."""
    if version == 1:
        first = list(_as_first_read(question_set))
        return list(map(_upgraded, first)), questions_digest(first)
    # Format 2 knew no conversations.
    questions = [q if version > 2 else replace(q, history=()) for q in question_set.load()]
    return questions, questions_digest(questions)


def _as_first_read(question_set: QuestionSet) -> Iterator[Question]:
    fields, start = question_set._fields(), question_set.offset
    rows = enumerate(question_set._rows(fields), 1)
    for number, row in islice(rows, start, question_set.limit and start + question_set.limit):
        cells = {role: row.values.get(name) for role, name in fields.names.items()}
        for role, name in fields.names.items():
            for key in name.split(".")[1:]:
                cells[role] = cell.get(key) if isinstance(cell := cells[role], dict) else cell
        aliases = [] if question_set.answer_column else texts_in(cells["aliases"])
        yield Question(
            id=as_id(cells["id"]) or str(number),
            text=as_text(cells["question"]),
            golds=tuple(dict.fromkeys(texts_in(cells["answers"]) + aliases)),
            gold_ids=tuple(texts_in(cells["answer_ids"])),
        )


def _upgraded(question: Question) -> Question:
    """Format 1 took items for golds only where there were no words, and then left no answer unscored."""
    if question.golds:
        return replace(question, gold_ids=())
    return replace(question, golds=tuple(f"wd:{item}" for item in question.gold_ids))
