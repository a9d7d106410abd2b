"""What the reader gives back for a question."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any, ClassVar, Literal, TypeAlias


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
    start: str | None = None
    """The statement's own dates, in ISO form at their stated precision: "1960", "1960-04-21"."""
    end: str | None = None
    as_of: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class AnswerValue:
    """One value of an answer: an item, a date, a quantity, or text with only a `label`."""

    label: str
    id: str | None = None
    date: str | None = None
    """ISO 8601 in `calendar`, no longer than `precision` allows: "1975", "1975-06-20"; 44 BCE is "-0043"."""
    precision: str | None = None
    """One of "day", "month", "year", "decade", "century" and "millennium"."""
    calendar: str | None = None
    """Either "gregorian" or "julian"."""
    amount: int | float | None = None
    unit: str | None = None
    unit_id: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rival:
    """An item, or a property, that a name or a question could mean."""

    id: str
    label: str | None
    description: str | None
    sitelinks: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Correction:
    """A misspelt name or a property's alias, and the known name that was read in its place."""

    typed: str
    read_as: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Reference:
    """Words of a question, and the item of the conversation that they were taken for."""

    phrase: str
    """Empty where the question leaves the item unsaid, as "When?" does."""
    id: str
    label: str | None


@dataclass(frozen=True, kw_only=True)
class _Result:
    question: str
    status: str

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
        return shared | _as_dict(self)


def _as_dict(result: Any) -> dict[str, Any]:
    return {name: _plain(value) for name, value in asdict(result).items()}


def _plain(value: object) -> object:
    if isinstance(value, StrEnum):
        return value.value
    return list(value) if isinstance(value, tuple) else value


AnswerKind: TypeAlias = Literal["value", "list", "yes_no", "count", "description"]


@dataclass(frozen=True, kw_only=True)
class Answer(_Result):
    """An answer, with every statement that it rests on, the answering one first."""

    status: Literal["answered"] = field(default="answered", repr=False)
    answer: str
    answer_id: str | None
    records: tuple[Record, ...]
    source: str
    """Where the facts came from: "starter", "store" or "live"."""
    rivals: tuple[Rival, ...] = ()
    """The less prominent namesakes that were passed over."""
    corrections: tuple[Correction, ...] = ()
    kind: AnswerKind = "value"
    values: tuple[AnswerValue, ...] = ()
    closed: bool | None = None
    """For a list: whether there are no others."""
    confidence: float | None = None
    """For a ranked answer: the chance that it is right."""
    unread: tuple[str, ...] = ()
    """For a ranked answer: the words that it does not account for."""
    at_least: bool = False
    """For a count: the list is open, so there may be more."""
    referents: tuple[Reference, ...] = ()

    def __str__(self) -> str:
        return self.answer


@dataclass(frozen=True, kw_only=True)
class _Unanswered(_Result):
    answer: ClassVar[None] = None

    def __bool__(self) -> bool:
        return False


@dataclass(frozen=True, kw_only=True)
class Decline(_Unanswered):
    """The reader's choice not to answer. It is falsy."""

    status: Literal["declined"] = field(default="declined", repr=False)
    reason: Reason
    detail: str
    suggestions: tuple[str, ...] = ()
    """Known names near to one that could not be linked."""
    candidates: tuple[Rival, ...] = ()
    """What an ambiguous name, or a question with several answers, could mean."""
    referents: tuple[Reference, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Failure(_Unanswered):
    """The source or the question could not be read, so there is no answer and no decline. It is falsy."""

    status: Literal["error"] = field(default="error", repr=False)
    detail: str


Result: TypeAlias = Answer | Decline | Failure


class Verdict(StrEnum):
    SUPPORTED = "supported"
    CONTRADICTED = "contradicted"
    UNKNOWN = "unknown"


@dataclass(frozen=True, kw_only=True)
class Check:
    """The verdict on a claim, with the statements behind it. It is truthy only if the claim is supported."""

    claim: str
    status: Literal["checked"] = field(default="checked", repr=False)
    verdict: Verdict
    records: tuple[Record, ...] = ()
    reason: Reason | None = None
    """Why the verdict is unknown."""
    detail: str
    answer: str | None = None
    """Someone's answer, if the claim is a question."""
    parts: tuple["Check", ...] = ()
    """The check of each sentence, if there are several."""
    source: str

    def __bool__(self) -> bool:
        return self.verdict is Verdict.SUPPORTED

    def to_dict(self) -> dict[str, Any]:
        """The check as `onefact check --json` prints it."""
        return _as_dict(self) | {"parts": [part.to_dict() for part in self.parts]}


@dataclass(frozen=True, kw_only=True)
class MarkedCheck(Check):
    """The verdict on one claim of a text. `start` and `end` bound the words that state its value."""

    start: int
    end: int
    correction: str | None = None
    """If it is contradicted: the source's value, as text that could replace those words."""


@dataclass(frozen=True, slots=True)
class Stretch:
    """A part of a text, by its offsets in code points."""

    start: int
    end: int


@dataclass(frozen=True, kw_only=True)
class Review:
    """The claims of a text that the facts settle. It says nothing of the rest."""

    text: str = field(repr=False)
    status: Literal["reviewed"] = field(default="reviewed", repr=False)
    claims: tuple[MarkedCheck, ...]
    unchecked: tuple[Stretch, ...]
    """Each sentence in which no claim was decided."""
    source: str

    @property
    def contradicted(self) -> tuple[MarkedCheck, ...]:
        return tuple(claim for claim in self.claims if claim.verdict is Verdict.CONTRADICTED)

    def to_dict(self) -> dict[str, Any]:
        """The review as `onefact review --json` prints it."""
        return {
            "status": self.status,
            "claims": [claim.to_dict() for claim in self.claims],
            "unchecked": list(map(asdict, self.unchecked)),
            "source": self.source,
        }


def unchecked(failure: Failure, answer: str | None) -> dict[str, Any]:
    """The JSON of a claim whose facts could not be read: a `Check`'s fields, with no verdict."""
    blank = Check(
        claim=failure.question, answer=answer, verdict=Verdict.UNKNOWN, detail=failure.detail, source=""
    )
    return blank.to_dict() | {"status": failure.status, "verdict": None, "source": None}


@dataclass(frozen=True, kw_only=True)
class Links:
    """The items that a name may mean, best known first. It is also a sequence of them."""

    name: str
    status: Literal["linked", "unlinked"] = field(repr=False)
    candidates: tuple[Rival, ...] = ()
    complete: bool = True
    """False if the name has further, less known bearers."""
    corrections: tuple[Correction, ...] = ()
    suggestions: tuple[str, ...] = ()
    """Known names near to one that could not be linked."""
    source: str

    def __iter__(self) -> Iterator[Rival]:
        return iter(self.candidates)

    def __len__(self) -> int:
        return len(self.candidates)

    def __getitem__(self, index: int) -> Rival:
        return self.candidates[index]

    def to_dict(self) -> dict[str, Any]:
        """The links as `onefact link --json` prints them."""
        return _as_dict(self)


@dataclass(frozen=True, kw_only=True)
class Profile:
    """One item, with its main statements."""

    subject: str
    status: Literal["described"] = field(default="described", repr=False)
    id: str
    label: str | None
    description: str | None
    sitelinks: int
    url: str
    records: tuple[Record, ...]
    more: tuple[str, ...] = ()
    """The properties that have values beyond those in `records`."""
    rivals: tuple[Rival, ...] = ()
    """The less prominent namesakes that were passed over."""
    corrections: tuple[Correction, ...] = ()
    source: str

    def to_dict(self) -> dict[str, Any]:
        """The profile as `onefact describe --json` prints it."""
        return _as_dict(self)
