"""Results as the lines that `ask`, `check`, `link`, `lookup` and `describe` print."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated, Any

import typer

from onefact.cli.options import flag
from onefact.cli.streams import NEGATIVE_VERDICT, say
from onefact.model import (
    Answer,
    AnswerValue,
    Check,
    Correction,
    Decline,
    Failure,
    Links,
    Profile,
    Record,
    Rival,
    Verdict,
)
from onefact.support.errors import SourceUnavailable

Explain = Annotated[bool, flag("--explain", "Show the links, the readings tried and what stopped each.")]

_RIVALS_SHOWN = 3
_NAME_SHOWN = 100
_DESCRIPTION = "description"


def print_result(
    result: Answer | Decline | Check | Links | Profile,
    lines: Iterable[str],
    *,
    as_json: bool,
    explanation: Sequence[str] = (),
) -> None:
    """Print the lines or the JSON, and exit with 1 if the result is falsy."""
    if as_json:
        print(json.dumps(result.to_dict() | ({"explanation": explanation} if explanation else {})))
    else:
        say(*lines, *(["", *explanation] if explanation else []))
    if not result:
        raise typer.Exit(NEGATIVE_VERDICT)


@contextmanager
def outage_as_json(
    as_json: bool, asked: str, as_dict: Callable[[Failure], dict[str, Any]] = Failure.to_dict
) -> Iterator[None]:
    """With --json, an outage also prints a result whose status is "error"."""
    try:
        yield
    except SourceUnavailable as error:
        if as_json:
            print(json.dumps(as_dict(Failure(question=asked, detail=str(error)))))
        raise


def result_lines(result: Answer | Decline) -> Iterator[str]:
    yield from _answer_lines(result) if isinstance(result, Answer) else _decline_lines(result)
    for one in result.referents:
        taken = _named(one.label, one.id)
        yield f'  Took "{one.phrase}" for {taken}.' if one.phrase else f"  Took it to be about {taken}."
    if isinstance(result, Answer):
        yield from source_note(result.source)


def _answer_lines(answer: Answer) -> Iterator[str]:
    if answer.kind == "list":
        yield from (value.label + _dates_of(value, answer.records) for value in answer.values)
        if not answer.closed:
            yield _incomplete(answer)
    else:
        is_stated = answer.kind in ("value", "count") and answer.values
        yield answer.answer + (_dates_of(answer.values[0], answer.records) if is_stated else "")
    if answer.confidence is not None:
        unread = f" Unread words: {', '.join(answer.unread)}." if answer.unread else ""
        yield f"  A ranked answer, with confidence {answer.confidence:.2f}.{unread}"
    yield from record_lines(answer.records)
    yield from _read_as(answer.corrections)
    yield from _passed_over(answer.rivals)


def _incomplete(listed: Answer) -> str:
    from onefact.reader.executor.lists import MAX_LISTED

    cut = f": it stops at the {MAX_LISTED} best known of the values that were read"
    return f"  The list may be incomplete{cut if len(listed.values) == MAX_LISTED else ''}."


def _decline_lines(decline: Decline) -> Iterator[str]:
    yield f"Declined ({decline.reason}): {decline.detail}"
    if unsaid := [name for name in decline.suggestions if name not in decline.detail]:
        yield f"  Near names: {'; '.join(unsaid)}"
    yield from (
        f"  Could be: {_item(one)}" for one in decline.candidates if f"({one.id}" not in decline.detail
    )


def links_lines(links: Links) -> Iterator[str]:
    if not links:
        yield f'No item is named "{links.name[:_NAME_SHOWN]}".'
    yield from (f"{_item(one)}; {one.sitelinks} sitelinks" for one in links)
    if not links.complete:
        yield "  Less known items have the name too."
    if links.suggestions:
        yield f"  Near names: {'; '.join(links.suggestions)}"
    yield from _read_as(links.corrections)
    yield from source_note(links.source)


def profile_lines(profile: Profile) -> Iterator[str]:
    yield _item(profile)
    yield f"  {profile.url}"
    yield from (f"  {_statement(record)}" for record in profile.records)
    if profile.more:
        yield f"  Not shown in full: {'; '.join(profile.more)}"
    yield from _read_as(profile.corrections)
    yield from _passed_over(profile.rivals)
    yield from source_note(profile.source)


def check_lines(check: Check) -> Iterator[str]:
    if check.parts:
        yield check.verdict
        for part in check.parts:
            yield f'  "{part.claim}"'
            yield from (f"    {line}" for line in _verdict_lines(part))
    else:
        yield from _verdict_lines(check)
    if check.verdict is not Verdict.UNKNOWN:
        yield from source_note(check.source)


def _verdict_lines(check: Check) -> Iterator[str]:
    yield f"{check.verdict} ({check.reason}): {check.detail}" if check.reason else check.verdict
    yield from record_lines(check.records)


def record_lines(records: Iterable[Record]) -> Iterator[str]:
    for record in records:
        subject = _named(record.subject_label, record.subject)
        if record.property == _DESCRIPTION:
            yield f'  {subject} is described as "{record.value}"'
        else:
            yield f"  {subject}, {_statement(record)}"
        yield f"    {record.url}"


def _statement(record: Record) -> str:
    relation = _named(record.property_label, record.property)
    return f"{relation}: {_named(record.value_label, record.value)}{_dates(record)}"


def _read_as(corrections: Iterable[Correction]) -> Iterator[str]:
    return (f'  Read "{one.typed}" as "{one.read_as}".' for one in corrections)


def _passed_over(rivals: Sequence[Rival]) -> Iterator[str]:
    yield from (f"  Passed over: {_item(rival)}" for rival in rivals[:_RIVALS_SHOWN])
    if len(rivals) > _RIVALS_SHOWN:
        yield f"  Passed over: {len(rivals) - _RIVALS_SHOWN} more, which --json lists"


def source_note(source: str) -> Iterator[str]:
    if source == "starter":
        yield "  From the starter facts."


def _dates_of(value: AnswerValue, records: Sequence[Record]) -> str:
    """The dates of the statement that gives the value, and not those of a chain's earlier steps."""
    if value.id:
        giving = [one for one in records if one.value == value.id]
        giving += [one for one in records if one.subject == value.id]
    else:
        giving = [one for one in records if one.value_label and one.value_label in value.label]
        # A converted quantity is worded unlike its statement, which is then the last that names no item.
        giving += [one for one in reversed(records) if value.unit and one.value == one.value_label]
    return _dates(giving[0]) if giving else ""


def _dates(record: Record) -> str:
    """The statement's own dates, so that an old value cannot pass for today's."""
    named = (("as of", record.as_of), ("from", record.start), ("to", record.end))
    dates = " ".join(f"{word} {day}" for word, day in named if day)
    return f" ({dates})" if dates else ""


def _item(item: Rival | Profile) -> str:
    return ", ".join(filter(None, [_named(item.label, item.id), item.description]))


def _named(label: str | None, value: str) -> str:
    return value if label in (None, value) else f"{label} ({value})"
