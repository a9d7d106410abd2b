"""The systems that can be measured: this reader, a user's function, or a file of predictions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from onefact.harness.evaluation.predictions import UNSPECIFIED, Prediction, from_fields, from_result
from onefact.harness.questions import Question
from onefact.model import Answer, Decline, Failure
from onefact.support.errors import InputError, SourceUnavailable

if TYPE_CHECKING:
    from onefact.reader import Reader


@dataclass(frozen=True, slots=True)
class Entrant:
    name: str
    predict: Callable[[Sequence[Question]], Iterable[Prediction]]
    """Raises `SourceUnavailable` when the system cannot be asked."""
    batch_size: int


def reader_entrant(name: str, reader: "Reader", batch_size: int) -> Entrant:
    def predict(questions: Sequence[Question]) -> Iterable[Prediction]:
        return [_unfailed(from_result(result)) for result in reader.ask_many([q.text for q in questions])]

    return Entrant(name, predict, batch_size)


def file_entrant(name: str, predictions: Mapping[Question, Prediction]) -> Entrant:
    return Entrant(name, lambda questions: [predictions[q] for q in questions], batch_size=200)


def function_entrant(name: str, function: Callable[[str], Any]) -> Entrant:
    def ask(question: Question) -> Prediction:
        where = f"{name}, on question {question.id}"
        try:
            reply = function(question.text)
        except Exception as error:  # a user's function may raise anything, and none of it is a decline
            cause = str(error).replace(question.text, "…") if question.text else error
            raise SourceUnavailable(f"{where}, raised {type(error).__name__}: {cause}.") from error
        return _unfailed(_from_reply(reply, where))

    # Such a function may be slow or costly, so each of its answers is kept as it comes.
    return Entrant(name, lambda questions: [ask(q) for q in questions], batch_size=1)


def _from_reply(reply: object, where: str) -> Prediction:
    if isinstance(reply, Answer | Decline | Failure):
        return from_result(reply)
    if reply is None:
        return Prediction(status="declined", reason=UNSPECIFIED)
    if isinstance(reply, str | int | float | list | tuple):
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
