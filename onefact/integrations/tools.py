"""The five tools, whatever framework serves them: their arguments, descriptions and results."""

import json
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from onefact.model import Answer, Check, Decline, Failure, Links, Profile
from onefact.model.results import unchecked
from onefact.reader import Reader, policy_of, source_of
from onefact.support.data import data_beside
from onefact.support.errors import InputError, SourceUnavailable

_TEXTS = data_beside(__file__, "tools.toml")
INSTRUCTIONS: str = _TEXTS["notes"]["server"]
_NOT_FOR_MODELS = ("statement_id", "revision")

# Models send a year, or the title 1984, as a number, and a lone property without its list.
_Text = Annotated[str, Field(coerce_numbers_to_str=True)]
_Texts = Annotated[list[str], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
_Subject = Annotated[_Text, Field(description='A name or a Wikidata id, such as "Douglas Adams" or "Q42".')]


class Tool(NamedTuple):
    name: str
    description: str
    call: Callable[..., dict[str, Any]]
    """Its signature gives the arguments. It returns a result's `to_dict()`, in an outage too."""
    results: tuple[type, ...]


def tools_of(reader: Reader) -> list[Tool]:
    def ask(question: Annotated[str, Field(description="One question, in English.")]) -> dict[str, Any]:
        return _attempt(lambda: reader.ask(question), question)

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
        text = _TEXTS["tools"][call.__name__].format(policy=_TEXTS["policies"][policy_of(reader)])
        if source_of(reader).info.kind == "starter":
            text += " " + _TEXTS["notes"]["starter"]
        return Tool(call.__name__, text, call, (*results, Failure))

    return [
        tool(ask, Answer, Decline),
        tool(check, Check),
        tool(link, Links),
        tool(lookup, Answer, Decline),
        tool(describe, Profile, Decline),
    ]


def _attempt(
    call: Callable[[], Answer | Decline | Check | Links | Profile],
    asked: str,
    failed: Callable[[Failure], dict[str, Any]] = Failure.to_dict,
) -> dict[str, Any]:
    try:
        return call().to_dict()
    except (InputError, SourceUnavailable) as error:
        return failed(Failure(question=asked, detail=str(error)))


def text_for_model(result: dict[str, Any]) -> str:
    """The result as JSON, less its empty fields and those that only a program can use."""
    return json.dumps(_trimmed(result), ensure_ascii=False, separators=(",", ":"))


def _trimmed(value: Any) -> Any:
    if isinstance(value, dict):
        kept = (key for key in value if key not in _NOT_FOR_MODELS and value[key] not in (None, [], ()))
        return {key: _trimmed(value[key]) for key in kept}
    return list(map(_trimmed, value)) if isinstance(value, list | tuple) else value
