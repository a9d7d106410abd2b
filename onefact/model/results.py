"""What the reader gives back for a question."""

from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, ClassVar, TypeAlias


class Reason(StrEnum):
    """Why a question was declined."""

    YEAR = "year"
    QUALIFIER = "qualifier"
    PRIVATE = "private"
    MULTI_PART = "multi_part"
    NOT_A_QUESTION = "not_a_question"
    TOO_LONG = "too_long"
    NO_ENTITY = "no_entity"
    UNLINKED_NAME = "unlinked_name"
    AMBIGUOUS_NAME = "ambiguous_name"
    NO_RELATION = "no_relation"
    NO_FACT = "no_fact"
    WRONG_TYPE = "wrong_type"
    SEVERAL_ANSWERS = "several_answers"
    NAMES_DISAGREE = "names_disagree"
    UNREAD_WORDS = "unread_words"


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One statement that an answer rests on. `value` is an item id, or a date, quantity or text."""

    subject: str
    property: str
    value: str
    subject_label: str | None
    property_label: str | None
    value_label: str | None
    url: str
    statement_id: str | None = None
    revision: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rival:
    """A less prominent namesake that the reader passed over."""

    id: str
    label: str | None
    description: str | None
    sitelinks: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """A misspelt name, and the known name that was read in its place."""

    typed: str
    read_as: str


@dataclass(frozen=True, slots=True, kw_only=True)
class _Result:
    status: ClassVar[str]
    question: str

    def to_dict(self) -> dict[str, Any]:
        """The result as `onefact ask --json` prints it."""
        shared: dict[str, Any] = {
            "question": self.question,
            "status": self.status,
            "answer": None,
            "answer_id": None,
            "records": [],
            "reason": None,
            "detail": None,
        }
        return shared | {name: _plain(value) for name, value in asdict(self).items()}


def _plain(value: object) -> object:
    if isinstance(value, Reason):
        return value.value
    return list(value) if isinstance(value, tuple) else value


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer(_Result):
    """An answer, with every statement that it rests on, the answering one first."""

    status: ClassVar[str] = "answered"
    answer: str
    answer_id: str | None
    records: tuple[Record, ...]
    source: str
    """Where the facts came from: "starter", "store" or "live"."""
    rivals: tuple[Rival, ...] = ()
    corrections: tuple[Correction, ...] = ()

    def __str__(self) -> str:
        return self.answer


@dataclass(frozen=True, slots=True, kw_only=True)
class Decline(_Result):
    """The reader's choice not to answer. It is falsy."""

    status: ClassVar[str] = "declined"
    reason: Reason
    detail: str
    suggestions: tuple[str, ...] = ()
    """Known names near to one that could not be linked."""

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True, slots=True, kw_only=True)
class Failure(_Result):
    """The source could not be read, so the question was neither answered nor declined. It is falsy."""

    status: ClassVar[str] = "error"
    detail: str

    def __bool__(self) -> bool:
        return False


Result: TypeAlias = Answer | Decline | Failure
