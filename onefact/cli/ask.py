"""`onefact ask`: one question, with the records read or the reason for declining."""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.options import ReaderOptions, with_reader_flags
from onefact.cli.streams import printable
from onefact.model import Answer, Decline, Failure, Record
from onefact.support.errors import SourceUnavailable

app = typer.Typer()

_RIVALS_SHOWN = 3


@app.command()
@with_reader_flags
def ask(
    words: Annotated[list[str], typer.Argument(metavar="QUESTION", help="The question.", show_default=False)],
    options: ReaderOptions,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as one line of JSON.")] = False,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the links, the readings tried and what stopped each.")
    ] = False,
) -> None:
    """Answer one question, or decline it and exit with 1.

    Examples:

        onefact ask "Who directed Jaws?"
        onefact ask "Who directed the 1975 film Jaws?" --policy checked --explain
        onefact ask "What is the capital of Bhutan?" --live --contact me@example.org
    """
    from onefact.reader import explain as explained

    question = " ".join(words)
    try:
        with options.open() as reader:
            result, steps = explained(reader, question) if explain else (reader.ask(question), [])
    except SourceUnavailable as error:
        if as_json:
            print(json.dumps(Failure(question=question, detail=str(error)).to_dict()))
        raise

    if as_json:
        print(json.dumps(result.to_dict() | ({"explanation": steps} if explain else {})))
    else:
        lines = _answer_lines(result) if isinstance(result, Answer) else _decline_lines(result)
        sys.stdout.writelines(f"{printable(line)}\n" for line in (*lines, *([""] if steps else []), *steps))
    if not result:
        raise typer.Exit(NEGATIVE_VERDICT)


def _answer_lines(answer: Answer) -> Iterator[str]:
    yield answer.answer + (_dates(answer.records[0]) if answer.records else "")
    for record in answer.records:
        subject = _named(record.subject_label, record.subject)
        relation = _named(record.property_label, record.property)
        yield f"  {subject}, {relation}: {_named(record.value_label, record.value)}{_dates(record)}"
        yield f"    {record.url}"
    for correction in answer.corrections:
        yield f'  Read "{correction.typed}" as "{correction.read_as}".'
    for rival in answer.rivals[:_RIVALS_SHOWN]:
        yield f"  Passed over: {', '.join(filter(None, [_named(rival.label, rival.id), rival.description]))}"
    if len(answer.rivals) > _RIVALS_SHOWN:
        yield f"  Passed over: {len(answer.rivals) - _RIVALS_SHOWN} more, which --json lists"
    if answer.source == "starter":
        yield "  From the starter facts."


def _decline_lines(decline: Decline) -> Iterator[str]:
    yield f"Declined ({decline.reason}): {decline.detail}"
    if unsaid := [name for name in decline.suggestions if name not in decline.detail]:
        yield f"  Near names: {'; '.join(unsaid)}"


def _dates(record: Record) -> str:
    """The statement's own dates, so that an old value cannot pass for today's."""
    named = (("as of", record.as_of), ("from", record.start), ("to", record.end))
    dates = " ".join(f"{word} {day}" for word, day in named if day)
    return f" ({dates})" if dates else ""


def _named(label: str | None, value: str) -> str:
    return value if label in (None, value) else f"{label} ({value})"
