"""`onefact review`: the claims of a text, or of each text of a file, that the facts settle."""

import json
from pathlib import Path
from typing import Annotated

import typer

from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.batch_options import Encoding, Jobs, Output, Scheduler
from onefact.cli.marking import print_review, review_page
from onefact.cli.options import ReaderOptions, with_fact_flags
from onefact.cli.printing import AsJson, outage_as_json
from onefact.support.atomic import refuse_to_overwrite, write_atomic
from onefact.support.errors import InputError
from onefact.support.tables import read_text

app = typer.Typer()


@app.command()
@with_fact_flags
def review(
    options: ReaderOptions,
    document: Annotated[
        str | None,
        typer.Argument(
            metavar="DOCUMENT", help="Prose or Markdown; - is standard input.", show_default=False
        ),
    ] = None,
    as_json: AsJson = False,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write a page to open.")] = None,
    file: Annotated[
        str | None, typer.Option(metavar="TEXTS", help="Review each row of a table with the column text.")
    ] = None,
    output: Output = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    encoding: Encoding = None,
) -> None:
    """Mark the claims of a text that the facts support or contradict. Exit with 1 if any is contradicted.

    Examples:

        onefact review answer.md --html answer.html
        echo "Sydney is the capital of Australia." | onefact review -
        onefact review --file answers.jsonl -o reviews.jsonl --store wikidata.db
    """
    if file is not None and not (document or html):
        from onefact.cli.answering import REVIEWING, run_file, texts_in

        texts = texts_in(file, encoding)
        outcomes = run_file(REVIEWING, texts, options, output=output, jobs=jobs, scheduler=scheduler)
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
