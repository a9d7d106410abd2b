"""Finds a question, its id and its golds among the fields of a row."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from onefact.harness.questions.golds import item_id, keys_in, texts_in, unpack
from onefact.harness.questions.question import GoldKey, Question
from onefact.support.errors import InputError
from onefact.support.tables import Column, Row, as_id, as_text

ID_NAMES = ("question_id", "qid")
QUESTION_NAMES = ("question", "questions", "question_text", "query", "q", "problem")
TRUTHS = dict.fromkeys(("true", "1", "1.0", "yes"), True) | dict.fromkeys(("false", "0", "0.0", "no"), False)

_USUAL_NAMES = {
    "question": QUESTION_NAMES,
    "id": ("id", *ID_NAMES),
    "answers": ("answers", "answer", "golds", "gold", "gold_answers", "gold_answer", "answer.value", "a"),
    "aliases": ("aliases", "answer.aliases"),
    "answer_ids": ("answer_qids", "answer_ids"),
}
_MARKS = (
    Column("kind"),
    Column("answerable"),
    Column("unanswerable", ("is_impossible",)),
    *map(Column, ("uid", "question_eng", "answer_text", "conversation")),
)
_FLAT = "(flat) "


class Fields:
    """The columns of a question set. A name given by the user may reach into a cell: "answer.value"."""

    def __init__(self, chosen: Mapping[str, str | None], *, language: str | None, lists: bool) -> None:
        self._language, self._lists = language, lists
        self._chosen = {role: name for role, name in chosen.items() if name}
        self.names = {role: self._chosen.get(role, usual[0]) for role, usual in _USUAL_NAMES.items()}
        self.columns = list(_MARKS)
        for role, usual in _USUAL_NAMES.items():
            usual_column = Column(usual[0], usual[1:], required=role == "question")
            self.columns += columns_named(self._chosen[role]) if role in self._chosen else [usual_column]

    def question(self, row: Row, number: int) -> Question:
        is_rubq = "uid" in row.values and "question_eng" in row.values
        is_qald = isinstance(self._cell(row, "question"), list)
        own_id = as_id(self._text(row, "id") or (row.text("uid") if is_rubq else ""))
        text = self._in_language(row, is_rubq=is_rubq)
        keys = keys_in(self._cell(row, "answers"))
        ids = [item_id(text) or text for text in texts_in(self._cell(row, "answer_ids"))]
        aliases = [] if "answers" in self._chosen else keys_in(self._cell(row, "aliases"))
        if is_rubq and keys and text != row.text("question_eng"):
            aliases += keys_in([row.values.get("answer_text")])
        question = Question(
            id=own_id or str(number),
            text=text,
            golds=tuple(dict.fromkeys(name for key in keys + aliases for name in key.names)),
            gold_ids=tuple(dict.fromkeys([*(item for key in keys for item in key.ids), *ids])),
            has_own_id=bool(own_id),
        )
        # QALD and RuBQ list no answer where the facts hold none.
        lists_none = (is_rubq or is_qald) and self._cell(row, "answers") is not None
        is_trap = lists_none or row.values.get("kind") in ("trap", "unanswerable")
        if _is_marked_unanswerable(row) or (is_trap and not question.has_gold):
            question, keys, ids = replace(question, golds=(), gold_ids=(), unanswerable=True), [], []
        is_list = self._lists or is_qald or row.values.get("kind") == "list"
        return replace(question, members=_members(keys, ids)) if is_list and question.has_gold else question

    def _in_language(self, row: Row, *, is_rubq: bool) -> str:
        cell = self._cell(row, "question")
        if is_rubq and "question" not in self._chosen:
            wordings = {"en": row.text("question_eng"), "ru": as_text(cell)}
        elif isinstance(cell, list) and cell and all(isinstance(w, dict) and "language" in w for w in cell):
            wordings = {as_text(wording["language"]): as_text(wording.get("string")) for wording in cell}
        elif self._language:
            raise InputError(f"{row.where}: the question has one language only. Leave out --language.")
        else:
            return self._text(row, "question")
        if (language := self._language or "en") not in wordings:
            raise InputError(
                f"{row.where}: a question has no wording in {language!r}. "
                f"Choose from {', '.join(wordings)} with --language."
            )
        return wordings[language]

    def _cell(self, row: Row, role: str) -> Any:
        return cell_named(row, self.names[role])

    def _text(self, row: Row, role: str) -> str:
        value = self._cell(row, role)
        if isinstance(value, list | dict):
            raise InputError(f"{row.where}: the {role} is a list or an object. Give it as text.")
        return as_text(value)


def columns_named(name: str) -> list[Column]:
    """The columns for a user's name. With dots, it is a column's own name or reaches into one."""
    if "." not in name:
        return [Column(name, required=True)]
    return [Column(name, (name.partition(".")[0],), required=True), Column(_FLAT + name, chosen=name)]


def cell_named(row: Row, name: str) -> Any:
    """The cell of `columns_named(name)`, followed through objects and lists of objects."""
    value = row.values.get(name)
    for key in () if _FLAT + name in row.values else name.split(".")[1:]:
        value = _field(unpack(value), key, f"{row.where}: {name} names no field")
    return value


def _field(value: Any, key: str, fault: str) -> Any:
    objects = [entry for entry in (value if isinstance(value, list) else [value]) if isinstance(entry, dict)]
    if value in (None, "", []):
        return value
    if not any(key in entry for entry in objects):
        cure = f"Choose from: {', '.join(map(str, objects[0]))}." if objects else f"Leave out .{key}."
        raise InputError(f"{fault}. {cure}")
    return [entry.get(key) for entry in objects] if isinstance(value, list) else value[key]


def _is_marked_unanswerable(row: Row) -> bool:
    answerable, unanswerable = (
        TRUTHS.get(as_text(row.values.get(name)).lower()) for name in ("answerable", "unanswerable")
    )
    return answerable is False or unanswerable is True


def _members(keys: Sequence[GoldKey], ids: Sequence[str]) -> tuple[GoldKey, ...]:
    """Names and ids are paired in order. If some names are missing, the ids alone are the members."""
    if len(keys) == len(ids):
        keys = [replace(key, ids=(*key.ids, item)) for key, item in zip(keys, ids, strict=True)]
    elif len(ids) > len(keys):
        keys = [GoldKey(ids=(item,)) for item in ids]
    return tuple(dict.fromkeys(keys))
