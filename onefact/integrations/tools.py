"""The tools, whatever framework serves them: their arguments, descriptions and results."""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field
from pydantic_core import from_json

from onefact.integrations.replies import TEXTS, for_host
from onefact.model import Answer, Check, Decline, Failure, Links, Profile, Review
from onefact.model.results import unchecked
from onefact.reader import Reader, policy_of, source_of
from onefact.support.errors import InputError, SourceUnavailable

INSTRUCTIONS: str = TEXTS["notes"]["server"]


def _as_list(given: object) -> object:
    if not isinstance(given, str):
        return given
    return from_json(given) if given.lstrip().startswith("[") else [given] * bool(given)


# Models send a year, or the title 1984, as a number, and a list as its JSON or as its one member.
_Text = Annotated[str, Field(coerce_numbers_to_str=True)]
_Texts = Annotated[list[str], BeforeValidator(_as_list)]
_Subject = Annotated[_Text, Field(description='A name or a Wikidata id, such as "Douglas Adams" or "Q42".')]


class Tool(NamedTuple):
    name: str
    description: str
    call: Callable[..., dict[str, Any]]
    """Its signature gives the arguments. It returns a result's `to_dict()`, in an outage too."""
    results: tuple[type, ...]


def tools_of(reader: Reader) -> list[Tool]:
    def ask(
        question: Annotated[str, Field(description="One question, in English.")],
        history: Annotated[
            _Texts | None, Field(description="For a follow-up: the earlier questions, oldest first.")
        ] = None,
    ) -> dict[str, Any]:
        return _attempt(lambda: reader.ask(question, history=history), question)

    def review(text: Annotated[str, Field(description="English prose or Markdown.")]) -> dict[str, Any]:
        return _attempt(lambda: reader.review(text), "")

    def check(
        claim: Annotated[str, Field(description="A statement; or a question, if `answer` is given.")],
        answer: Annotated[
            _Text | None, Field(description="A proposed answer, such as a name or year.")
        ] = None,
    ) -> dict[str, Any]:
        # Models often fill an optional argument with an empty string.
        offered = answer or None
        return _attempt(lambda: reader.check(claim, offered), claim, lambda error: unchecked(error, offered))

    def link(name: Annotated[_Text, Field(description='A name, such as "Georgia".')]) -> dict[str, Any]:
        return _attempt(lambda: reader.link(name), name)

    def lookup(
        subject: _Subject,
        properties: Annotated[
            _Texts, Field(description='Labels or ids, such as "director" or "P57", followed in order.')
        ],
    ) -> dict[str, Any]:
        return _attempt(lambda: reader.lookup(subject, *properties), " / ".join([subject, *properties]))

    def describe(subject: _Subject) -> dict[str, Any]:
        return _attempt(lambda: reader.describe(subject), subject)

    def tool(call: Callable[..., dict[str, Any]], *results: type) -> Tool:
        text = TEXTS["tools"][call.__name__].format(policy=TEXTS["policies"][policy_of(reader)])
        if source_of(reader).info.kind == "starter":
            text += " " + TEXTS["notes"]["starter"]
        return Tool(call.__name__, text, call, (*results, Failure))

    return [
        tool(ask, Answer, Decline),
        tool(check, Check),
        tool(review, Review),
        tool(link, Links),
        tool(lookup, Answer, Decline),
        tool(describe, Profile, Decline),
    ]


def _attempt(
    call: Callable[[], Answer | Decline | Check | Links | Profile | Review],
    asked: str,
    failed: Callable[[Failure], dict[str, Any]] = Failure.to_dict,
) -> dict[str, Any]:
    try:
        return for_host(call().to_dict())
    except (InputError, SourceUnavailable) as error:
        return for_host(failed(Failure(question=asked, detail=str(error))))
