"""What any system said to a question, in one form."""

import math
import re
import unicodedata
from collections.abc import Mapping
from typing import Any, Literal, get_args

import msgspec

from onefact.harness.questions.golds import item_id, unpack
from onefact.model import Answer, AnswerValue, Decline, Failure, Record
from onefact.model.results import AnswerKind
from onefact.support.errors import InputError
from onefact.support.tables import as_text

REFUSED = "refused"
UNSPECIFIED = "unspecified"
DONT_KNOW, LOW_CONFIDENCE = "dont_know", "low_confidence"

# Free text could quote the question, which must stay out of manifests.
_REASON = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_DECLINING = {"declined", "no_reading", REFUSED}
# What data frames write for an empty cell.
_MISSING_VALUES = ("nan", "NaN", "<NA>")


class ScoredValue(msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is scored of an answer, or of one member of a list."""

    label: str
    id: str | None = None
    date: str | None = None
    amount: int | float | None = None


class Prediction(msgspec.Struct, frozen=True, kw_only=True):
    status: Literal["answered", "declined", "error"]
    answer: str | None = None
    answer_id: str | None = None
    records: tuple[Record, ...] = ()
    reason: str | None = None
    detail: str | None = None
    """Why the source failed."""
    kind: AnswerKind = "value"
    values: tuple[ScoredValue, ...] = ()
    """A list's members, or a date or quantity. Any other answer is its own one value."""
    confidence: float | None = None
    ranked: bool = False
    """Whether this reader ranked the answer, and did not read the whole question."""


# "At least 1" is true of nearly any count, so to score a lower bound would inflate the precision.
_LOWER_BOUND = Prediction(status="declined", reason="at_least")


def from_result(result: Answer | Decline | Failure) -> Prediction:
    if isinstance(result, Answer):
        if result.at_least:
            return _LOWER_BOUND
        if result.kind == "list" and not result.values:
            raise InputError("An Answer whose kind is list has no `values`. Give its members there.")
        return Prediction(
            status="answered",
            answer=result.answer,
            answer_id=result.answer_id,
            records=result.records,
            kind=result.kind,
            values=_worth_keeping(result.kind, [_value(value, "") for value in result.values]),
            confidence=result.confidence,
            ranked=result.confidence is not None,
        )
    if isinstance(result, Decline):
        return Prediction(status="declined", reason=result.reason.value)
    return Prediction(status="error", detail=result.detail)


def from_fields(fields: Mapping[str, Any], where: str) -> Prediction:
    """Read the JSON of `onefact ask --json`, of which only `answer` is needed. It may be a list."""
    kind, values = _kind_and_values(fields, where)
    said = unpack(fields.get("answer"))
    is_list = isinstance(said, list | tuple)
    answer = "; ".join(value.label for value in values) if is_list else as_text(fields.get("answer"))
    status, reason = (re.sub("[ -]", "_", as_text(fields.get(name)).lower()) for name in ("status", "reason"))
    if status == "error":
        return Prediction(status="error", detail=as_text(fields.get("detail")) or f"{where} has an error")
    if status and status != "answered" and status not in _DECLINING:
        raise InputError(
            f"{where}: the status {status!r:.40} is unknown. "
            "Use answered, declined, no_reading, refused or error."
        )
    if status == "answered" and not answer:
        raise InputError(
            f"{where}: the status is answered, but there is no `answer`. Add it, or write declined."
        )
    if status in _DECLINING or not answer:
        if status == REFUSED or (status == "no_reading" and not reason):
            reason = status
        is_code = _REASON.fullmatch(reason) and as_text(fields.get("reason")).count(" ") < 2
        return Prediction(status="declined", reason=reason if is_code else UNSPECIFIED)
    if as_text(fields.get("at_least")).lower() == "true":
        return _LOWER_BOUND
    if answer in _MISSING_VALUES and not status:
        return Prediction(status="declined", reason="missing_value")
    confidence = confidence_in(fields.get("confidence"))
    return Prediction(
        status="answered",
        answer=answer,
        answer_id=_item(fields.get("answer_id"), where) or item_id(answer),
        records=_records(fields, where),
        kind=kind,
        values=_worth_keeping(kind, values),
        confidence=confidence,
        ranked=confidence is not None and "unread" in fields,
    )


def confidence_in(cell: object) -> float | None:
    """Any finite number, higher for surer; "85%" is 0.85."""
    text = unicodedata.normalize("NFKC", as_text(cell)).replace(",", ".")
    try:
        number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        return None
    return number if math.isfinite(number) else None


def _kind_and_values(fields: Mapping[str, Any], where: str) -> tuple[AnswerKind, list[ScoredValue]]:
    answer, listed = unpack(fields.get("answer")), unpack(fields.get("values"))
    if isinstance(fields.get("answer"), dict):
        raise InputError(f"{where}: the answer is an object. Give a string, a list, or none to decline.")
    if isinstance(answer, list | tuple):
        values = [_value(entry, where) for entry in answer]
        return "list", [value for value in values if value.label not in ("", *_MISSING_VALUES)]
    # In a file that also holds the questions, `kind` is theirs.
    kind: Any = fields.get("kind")
    is_theirs = "question" in fields and fields.keys().isdisjoint(("status", "values"))
    if is_theirs or kind not in get_args(AnswerKind):
        return "value", []
    values = [_value(entry, where) for entry in listed] if isinstance(listed, list | tuple) else []
    if kind == "list" and not values and as_text(answer):
        raise InputError(f"{where}: the kind is list, but there are no `values`. Give the members there.")
    return kind, values


def _value(entry: object, where: str) -> ScoredValue:
    if isinstance(entry, AnswerValue):
        return ScoredValue(label=entry.label, id=entry.id, date=entry.date, amount=entry.amount)
    if not isinstance(entry, dict | list | tuple):
        return ScoredValue(label=as_text(entry), id=item_id(as_text(entry)))
    try:
        value = msgspec.convert(entry, ScoredValue)
    except msgspec.ValidationError:
        raise InputError(
            f"{where}: give each member of a list as text, or as an object with a label."
        ) from None
    return msgspec.structs.replace(value, label=as_text(value.label), id=_item(value.id, where))


def _worth_keeping(kind: AnswerKind, values: list[ScoredValue]) -> tuple[ScoredValue, ...]:
    is_typed = len(values) == 1 and (values[0].date is not None or values[0].amount is not None)
    return tuple(dict.fromkeys(values)) if kind == "list" or is_typed else ()


def _item(cell: object, where: str) -> str | None:
    text = as_text(cell)
    if text not in ("", *_MISSING_VALUES) and not item_id(text):
        raise InputError(f"{where}: the answer_id {text!r:.40} is no item id. Write it like Q42, or omit it.")
    return item_id(text)


def _records(fields: Mapping[str, Any], where: str) -> tuple[Record, ...]:
    records = fields.get("records")
    if not isinstance(records, list | tuple):
        return ()
    optional = {"subject_label": None, "property_label": None, "value_label": None, "url": ""}
    try:
        return tuple(msgspec.convert(optional | record, Record) for record in records)
    except (TypeError, msgspec.ValidationError):
        raise InputError(f"{where}: give each record a subject, a property and a value, as text.") from None
