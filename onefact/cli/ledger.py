"""`onefact ledger`."""

from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared

app = typer.Typer(no_args_is_help=True, help="Keep the record of development sets and spent questions.")


@app.command("add", cls=shared.EachFlagOnce)
@shared.with_set_flags
def add_command(
    questions: Annotated[
        list[str], shared.argument("QUESTIONS...", "Tables, Parquet files or hf:OWNER/NAME.")
    ],
    *,
    selection: dict[str, Any],
    manifests: shared.Manifests = shared.MANIFESTS,
) -> None:
    """Record development sets, as hashes, so that no seal takes their questions for held out.

    \b
    onefact ledger add dev.jsonl train.csv
    """
    from onefact.harness import QuestionSet
    from onefact.harness.ledger import Ledger
    from onefact.harness.report.tables import say

    sets = [QuestionSet(location, **selection) for location in questions]
    loaded = [question_set.load(need_golds=False) for question_set in sets]
    for question_set, rows in zip(sets, loaded, strict=True):
        added = Ledger(manifests).add_development(question_set, rows)
        say(f"{'Added' if added else 'Already had'} the {len(rows):,} questions of {question_set.name}.")


@app.command("show", cls=shared.EachFlagOnce)
def show_command(*, manifests: shared.Manifests = shared.MANIFESTS, as_json: shared.Json = False) -> None:
    """List every development set, seal and run, oldest first.

    \b
    onefact ledger show
    """
    from onefact.harness.ledger import Ledger
    from onefact.harness.report.run_text import ledger_text
    from onefact.harness.report.tables import say

    entries = Ledger(manifests).entries()
    if as_json:
        shared.print_json(entries)
    elif entries:
        say(*ledger_text(entries))
    else:
        say(f"{manifests} has no ledger. `onefact eval`, `ledger add` or `seal` starts one.")
