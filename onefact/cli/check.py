"""`onefact check`: the verdict on a claim, or on each claim of a file, with the records read."""

from functools import partial
from typing import Annotated, Any

import typer

from onefact.cli.batch_options import Encoding, Jobs, Output, Scheduler
from onefact.cli.options import ReaderOptions, with_fact_flags
from onefact.cli.printing import AsJson, Explain, check_lines, outage_as_json, print_result
from onefact.model.results import unchecked
from onefact.support.errors import InputError

app = typer.Typer()


def _column(holds: str) -> Any:
    return typer.Option(metavar="NAME", help=f"With --file: the column of {holds}.")


@app.command()
@with_fact_flags
def check(
    options: ReaderOptions,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="CLAIM", help="The claim.", show_default=False)
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Someone's answer. CLAIM is then its question.")
    ] = None,
    as_json: AsJson = False,
    explain: Explain = False,
    file: Annotated[
        str | None,
        typer.Option(
            metavar="CLAIMS", help="Check each row of a table, or line of text; - is standard input."
        ),
    ] = None,
    output: Output = None,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    claim_column: Annotated[str | None, _column("claims or questions")] = None,
    answer_column: Annotated[str | None, _column("answers to check")] = None,
    id_column: Annotated[str | None, _column("ids")] = None,
    encoding: Encoding = None,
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
        from onefact.cli.answering import CHECKING, claims_in, run_file

        if words or answer is not None or explain:
            raise InputError(
                "--file takes the claims and answers from the file. Leave out CLAIM, --answer and --explain."
            )
        claims = claims_in(file, columns, encoding)
        run_file(CHECKING, claims, options, output=output, jobs=jobs, scheduler=scheduler)
        return
    if not words:
        raise InputError("There is nothing to check. Give a claim, or --file CLAIMS.")
    if output or jobs > 1 or scheduler or columns:
        raise InputError("-o, --jobs, --scheduler and the columns go with --file. Leave them out.")
    from onefact.reader import explain_check

    claim = " ".join(words)
    with outage_as_json(as_json, claim, partial(unchecked, answer=answer)), options.open() as reader:
        result, steps = explain_check(reader, claim, answer) if explain else (reader.check(claim, answer), [])
    print_result(result, check_lines(result), as_json=as_json, explanation=steps)
