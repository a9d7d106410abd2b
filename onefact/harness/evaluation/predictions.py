"""What any system said to a question, in one form."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from onefact.model import Answer, Decline, Failure, Record
from onefact.support.errors import InputError
from onefact.support.tables import as_text

REFUSED = "refused"
UNSPECIFIED = "unspecified"

_ITEM_ID = re.compile(r"Q[1-9]\d*")
# Free text could quote the question, which must stay out of manifests.
_REASON = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_DECLINING = {"declined", "no_reading", REFUSED}


class Prediction(msgspec.Struct, frozen=True, kw_only=True):
    status: Literal["answered", "declined", "error"]
    answer: str | None = None
    answer_id: str | None = None
    records: tuple[Record, ...] = ()
    reason: str | None = None
    detail: str | None = None
    """Why the source failed."""


def from_result(result: Answer | Decline | Failure) -> Prediction:
    if isinstance(result, Answer):
        return Prediction(
            status="answered", answer=result.answer, answer_id=result.answer_id, records=result.records
        )
    if isinstance(result, Decline):
        return Prediction(status="declined", reason=result.reason.value)
    return Prediction(status="error", detail=result.detail)


def from_fields(fields: Mapping[str, Any], where: str) -> Prediction:
    """Read the JSON of `onefact ask --json`, of which only `answer` is needed."""
    if isinstance(fields.get("answer"), list | dict):
        raise InputError(f"{where}: the answer is a list or an object. Give one string, or none to decline.")
    answer, answer_id = as_text(fields.get("answer")), as_text(fields.get("answer_id"))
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
    if answer_id and not _ITEM_ID.fullmatch(answer_id):
        raise InputError(
            f"{where}: the answer_id {answer_id!r:.40} is no item id. Write it like Q42, or omit it."
        )
    return Prediction(
        status="answered", answer=answer, answer_id=answer_id or None, records=_records(fields, where)
    )


def _records(fields: Mapping[str, Any], where: str) -> tuple[Record, ...]:
    records = fields.get("records")
    if not isinstance(records, list | tuple):
        return ()
    optional = {"subject_label": None, "property_label": None, "value_label": None, "url": ""}
    try:
        return tuple(msgspec.convert(optional | record, Record) for record in records)
    except (TypeError, msgspec.ValidationError):
        raise InputError(f"{where}: give each record a subject, a property and a value, as text.") from None
