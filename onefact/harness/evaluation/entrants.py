"""The systems that can be measured: this reader, a user's function, or a file of predictions."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from onefact.harness.evaluation.predictions import Prediction, from_fields, from_result
from onefact.harness.questions import Question
from onefact.harness.user_code import user_failures
from onefact.model import Answer, Decline, Failure
from onefact.support.errors import InputError, SourceUnavailable

if TYPE_CHECKING:
    from onefact.reader import Reader


class Entrant(NamedTuple):
    name: str
    predict: Callable[[Sequence[Question]], Iterable[Prediction]]
    """Raises `SourceUnavailable` when the system cannot be asked."""
    batch_size: int
    notes: Sequence[str] = ()
    """On the inputs that go unused or unmatched."""


def reader_entrant(name: str, reader: "Reader", batch_size: int) -> Entrant:
    def predict(questions: Sequence[Question]) -> Iterable[Prediction]:
        results = reader.ask_many([q.text for q in questions], histories=[q.history for q in questions])
        return [_unfailed(from_result(result)) for result in results]

    return Entrant(name, predict, batch_size)


def function_entrant(name: str, function: Callable[..., Any], questions: Sequence[Question]) -> Entrant:
    has_follow_ups = any(question.history for question in questions)
    takes_history = has_follow_ups and "history" in inspect.signature(function).parameters

    def ask(question: Question) -> Prediction:
        where = f"{name}, on question {question.id}"
        with user_failures(SourceUnavailable, f"{where},", secret=question.text):
            reply = function(question.text, **({"history": list(question.history)} if takes_history else {}))
        return _unfailed(_from_reply(reply, where))

    note = "It has no parameter `history`, so each turn of a conversation is asked alone."
    # Such a function may be slow or costly, so each of its answers is kept as it comes.
    return Entrant(name, lambda batch: list(map(ask, batch)), 1, [note] * (has_follow_ups > takes_history))


def _from_reply(reply: object, where: str) -> Prediction:
    if isinstance(reply, Answer | Decline | Failure):
        return from_result(reply)
    if isinstance(reply, str | int | float | list | tuple | None):
        return from_fields({"answer": reply}, where)
    if isinstance(reply, Mapping) and ("answer" in reply or "status" in reply):
        return from_fields(reply, where)
    raise InputError(
        f"{where}, returned a {type(reply).__name__}. Return a string, a list, None, or a dict with `answer`."
    )


def _unfailed(prediction: Prediction) -> Prediction:
    if prediction.status == "error":
        raise SourceUnavailable(prediction.detail)
    return prediction
