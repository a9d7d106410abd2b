"""Finds a question, its id and its golds among the fields of a row."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, as_text

ID_NAMES = ("question_id", "qid")
_USUAL_NAMES = {
    "question": ("question", "questions", "question_text", "query", "q"),
    "id": ("id", *ID_NAMES),
    "answers": ("answers", "answer", "golds", "gold", "gold_answers", "gold_answer", "answer.value", "a"),
    "aliases": ("aliases", "answer.aliases"),
    "answer_ids": ("answer_qids", "answer_ids"),
}
_GOLD_FIELDS = {"value", "aliases", "normalized_aliases", "normalizedaliases", "text"}
_HIDDEN_ANSWER = "<unk>"
_WHOLE_NUMBER = re.compile(r"(\d+)\.0")
_LONGEST_LITERAL = 100_000
_LITERAL = re.compile(r"""\[\s*\]|\[\s*["'].*["']\s*\]|\{\s*["'].*\}""", re.DOTALL)


@dataclass(frozen=True, slots=True, kw_only=True)
class Question:
    id: str
    """The row's own id, or else its number, counted from 1."""
    text: str
    golds: tuple[str, ...] = ()
    gold_ids: tuple[str, ...] = ()
    """Wikidata items, which stand in for `golds` in a set that has no answer text."""
    has_own_id: bool = True

    @property
    def has_gold(self) -> bool:
        return bool(self.golds or self.gold_ids)


class Fields:
    """The columns of a question set. A name given by the user may reach into a cell: "answer.value"."""

    def __init__(self, **chosen: str | None) -> None:
        self._chosen = {role: name for role, name in chosen.items() if name}
        self.columns = [
            Column(name, (name.partition(".")[0],) if "." in name else (), required=True)
            if (name := self._chosen.get(role))
            else Column(usual[0], usual[1:], required=role == "question")
            for role, usual in _USUAL_NAMES.items()
        ]
        self._names = {role: column.name for role, column in zip(_USUAL_NAMES, self.columns, strict=True)}
        self.question_column = self._names["question"]

    def question(self, row: Row, number: int) -> Question:
        own_id = tidy_id(self._text(row, "id"))
        golds = self._list(row, "answers")
        if "answers" not in self._chosen:
            golds += self._list(row, "aliases")
        return Question(
            id=own_id or str(number),
            text=self._text(row, "question"),
            golds=tuple(dict.fromkeys(golds)),
            gold_ids=tuple(self._list(row, "answer_ids")),
            has_own_id=bool(own_id),
        )

    def _cell(self, row: Row, role: str) -> Any:
        name = self._names[role]
        value = row.values.get(name)
        for key in name.split(".")[1:]:
            value = value.get(key) if isinstance(value, dict) else value
        return value

    def _text(self, row: Row, role: str) -> str:
        value = self._cell(row, role)
        if isinstance(value, list | dict):
            raise InputError(f"{row.where}: the {role} is a list or an object. Give it as text.")
        return as_text(value)

    def _list(self, row: Row, role: str) -> list[str]:
        value = self._cell(row, role)
        if isinstance(value, str):
            value = _unpack(value.strip())
        return [text for text in _texts(value) if text and text != _HIDDEN_ANSWER]


def tidy_id(text: str) -> str:
    """Spreadsheets and pandas may write the id 12 as 12.0."""
    return whole[1] if (whole := _WHOLE_NUMBER.fullmatch(text)) else text


def _unpack(cell: str) -> Any:
    """A table's cell holds several golds as JSON, as the list that pandas writes, or between bars."""
    if len(cell) <= _LONGEST_LITERAL and _LITERAL.fullmatch(cell):
        for parse in (json.loads, ast.literal_eval):
            try:
                return parse(cell)
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    return cell.split("|")


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if str(key).lower() in _GOLD_FIELDS]
    if isinstance(value, list | tuple):
        for inner in value:
            if isinstance(inner, str):
                yield as_text(inner)
            else:
                yield from _texts(inner)
    else:
        yield as_text(value)
