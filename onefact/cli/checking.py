"""`onefact check`, `review` and `answer`: the commands that can work through a file."""

import json
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli.marking import print_review, review_page
from onefact.cli.options import (
    FACTS,
    READER,
    SELECTION,
    Encoding,
    Json,
    ReaderOptions,
    Scheduler,
    argument,
    flag,
    with_flags,
)
from onefact.cli.printing import Explain, check_lines, outage_as_json, print_result
from onefact.cli.streams import NEGATIVE_VERDICT
from onefact.model.results import unchecked
from onefact.reader import explain_check
from onefact.support.atomic import refuse_to_overwrite, write_atomic
from onefact.support.errors import InputError
from onefact.support.tables import read_text
from onefact.support.tables.decoding import DETECT

app = typer.Typer()

_OUTPUT = "Write here, not to stdout. The run can then resume."
Output = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help=_OUTPUT)]
Jobs = Annotated[int, typer.Option(min=1, metavar="N", help="How many processes to use.")]


@app.command()
@with_flags(selection=SELECTION.without("answer_column", "dataset", "lists"), options=READER)
def answer(
    questions: Annotated[str, argument("QUESTIONS", "A table or plain text; - is standard input.")],
    options: ReaderOptions,
    selection: dict[str, Any],
    output: Output = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Answer a file of questions, one line of JSON for each.

    Rows that share a value in the column conversation are read in order, as one.
    With -o, the same command resumes a run that was interrupted or met errors.

    Examples:

        onefact answer questions.txt
        onefact answer quiz.csv -o answers.jsonl --store wikidata.db --jobs 4
    """
    from onefact.cli import batch, tasks

    batch.run(tasks.ASKING, tasks.questions_in(questions, selection), options, output, jobs, scheduler)


def _column(holds: str) -> Any:
    return typer.Option(metavar="NAME", help=f"With --file: the column of {holds}.")


@app.command()
@with_flags(options=FACTS)
def check(
    options: ReaderOptions,
    words: Annotated[list[str] | None, argument("CLAIM", "The claim.")] = None,
    answer: Annotated[
        str | None, flag("--answer", "Someone's answer. CLAIM is then its question.", "TEXT")
    ] = None,
    as_json: Json = False,
    explain: Explain = False,
    file: Annotated[
        str | None, flag("--file", "Check each row or line; - is standard input.", "CLAIMS")
    ] = None,
    output: Output = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    claim_column: Annotated[str | None, _column("claims or questions")] = None,
    answer_column: Annotated[str | None, _column("answers to check")] = None,
    id_column: Annotated[str | None, _column("ids")] = None,
    encoding: Encoding = DETECT,
) -> None:
    """Say whether a claim is supported, contradicted or unknown. Only supported exits with 0.

    With --file, write one line of JSON for each claim. Verdicts then leave the exit status at 0.

    Examples:

        onefact check "Sydney is the capital of Australia"
        onefact check "Who directed Jaws?" --answer "George Lucas"
        onefact check --file claims.csv -o verdicts.jsonl --store wikidata.db --jobs 4
    """
    named = {"claim": claim_column, "answer": answer_column, "id": id_column}
    columns = {role: name for role, name in named.items() if name}
    if file is not None:
        from onefact.cli import batch, tasks

        if words or answer is not None or explain:
            raise InputError(
                "--file takes the claims and answers from the file. Leave out CLAIM, --answer and --explain."
            )
        batch.run(tasks.CHECKING, tasks.claims_in(file, columns, encoding), options, output, jobs, scheduler)
        return
    if not words:
        raise InputError("There is nothing to check. Give a claim, or --file CLAIMS.")
    if output or jobs > 1 or scheduler or columns:
        raise InputError("-o, --jobs, --scheduler and the columns go with --file. Leave them out.")
    claim = " ".join(words)
    with outage_as_json(as_json, claim, partial(unchecked, answer=answer)), options.open() as reader:
        result, steps = explain_check(reader, claim, answer) if explain else (reader.check(claim, answer), [])
    print_result(result, check_lines(result), as_json=as_json, explanation=steps)


@app.command()
@with_flags(options=FACTS)
def review(
    options: ReaderOptions,
    document: Annotated[str | None, argument("DOCUMENT", "Prose or Markdown; - is standard input.")] = None,
    as_json: Json = False,
    html: Annotated[Path | None, flag("--html", "Also write a page to open.", "FILE")] = None,
    file: Annotated[str | None, flag("--file", "Review the column text of each row.", "TEXTS")] = None,
    output: Output = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    encoding: Encoding = DETECT,
) -> None:
    """Mark the claims of a text that the facts support or contradict. Exit with 1 if any is contradicted.

    Examples:

        onefact review answer.md --html answer.html
        echo "Sydney is the capital of Australia." | onefact review -
        onefact review --file answers.jsonl -o reviews.jsonl --store wikidata.db
    """
    if file is not None and not (document or html):
        from onefact.cli import batch, tasks

        outcomes = batch.run(
            tasks.REVIEWING, tasks.texts_in(file, encoding), options, output, jobs, scheduler
        )
        raise typer.Exit(NEGATIVE_VERDICT if outcomes["with errors"] else 0)
    if file is not None or document is None:
        raise InputError("Give one DOCUMENT, or --file TEXTS without --html.")
    if output or jobs > 1 or scheduler:
        raise InputError("-o, --jobs and --scheduler go with --file. For a page, give --html.")
    refuse_to_overwrite(html, Path(document), options.store, options.allowlist)
    text = read_text(document, encoding)
    with outage_as_json(as_json, document), options.open() as reader:
        reviewed = reader.review(text)
    if html:
        write_atomic(html, review_page(reviewed))
    if as_json:
        print(json.dumps(reviewed.to_dict()))
    else:
        print_review(reviewed)
    raise typer.Exit(NEGATIVE_VERDICT if reviewed.contradicted else 0)
