"""`onefact answer`: a file of questions in, one line of JSON for each out."""

from functools import partial
from typing import Annotated, Any

import typer

from onefact.cli.batch_options import Jobs, Output, Scheduler
from onefact.cli.harness_options import with_set_flags
from onefact.cli.options import ReaderOptions, with_reader_flags

app = typer.Typer()


@app.command()
@with_reader_flags
@partial(with_set_flags, without=("answer_column", "dataset", "lists"))
def answer(
    questions: Annotated[
        str,
        typer.Argument(
            metavar="QUESTIONS", help="JSON Lines, JSON, CSV, TSV or plain text; - is standard input."
        ),
    ],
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
    from onefact.cli.answering import ASKING, Entry, Input, run_file
    from onefact.harness.questions import QuestionSet

    chosen = QuestionSet(questions, **selection)
    entries = Input(
        chosen.name, chosen.path, lambda: (Entry(one.id, one.text, history=one.history) for one in chosen)
    )
    run_file(ASKING, entries, options, output=output, jobs=jobs, scheduler=scheduler)
