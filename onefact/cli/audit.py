"""`onefact audit`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import assignments, flag
from onefact.support.errors import InputError

app = typer.Typer(
    no_args_is_help=True, help="Check whether a judging rule, a count or a bank supports a figure."
)
_FILE = "Questions to make controls from; with `prediction` and `correct`, also people's verdicts."
_STORE = typer.Option(
    "--store", metavar="FILE", envvar="ONEFACT_STORE", help="The facts that the judge consults."
)
_COLUMN = "Your column for id, body, author, parent_id, thread_id or created_at."
_THRESHOLD = "The Jaccard similarity from which two queries are near duplicates. Default: 0.8."
_Texts = list[str] | None


@app.command("rule", cls=shared.EachFlagOnce)
@partial(shared.with_set_flags, without=("dataset", "lists", "id_column"))
def rule_command(
    questions: Annotated[str | None, shared.argument("FILE", _FILE)] = None,
    *,
    selection: dict[str, Any],
    scorer: Annotated[str | None, flag("--scorer", shared.SCORERS, "NAME")] = None,
    rule: Annotated[
        str | None, flag("--rule", "adjudicate_v1 or module:callable, on top of the scorer.", "NAME")
    ] = None,
    store: Annotated[Path | None, _STORE] = None,
    run: Annotated[
        str | None, flag("--run", "Say whether this run's pass depends on its rule.", "NAME")
    ] = None,
    by: shared.By = None,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Show what a scorer or a judging rule lets through, and whether to trust it.

    By default: equivalent_v2 plus adjudicate_v1. Exits with 1 if the rule is too lax.

    \b
    onefact audit rule verdicts.jsonl --scorer triviaqa
    onefact audit rule questions.jsonl --rule my_rules:forgive --store wikidata.db
    onefact audit rule --run first
    """
    from onefact.harness import QuestionSet
    from onefact.harness.audit import audit_rule
    from onefact.harness.audit.rule.report import summary_lines
    from onefact.harness.report.tables import say

    if questions is None and any(selection.values()):
        raise InputError("The flags of a question set need a set. Give its file.")
    chosen = None if questions is None else QuestionSet(questions, **selection)
    report = audit_rule(chosen, scorer=scorer, rule=rule, store=store, run=run, manifests=manifests, by=by)
    if as_json:
        shared.print_json(report.to_dict())
    else:
        say(*summary_lines(report))
    if report.verdict == "TOO_LAX" and report.audited != scorer and rule != "none":
        raise typer.Exit(NEGATIVE_VERDICT)


@app.command("ask-rate", cls=shared.EachFlagOnce)
def ask_rate(
    comments: Annotated[list[Path], shared.argument("COMMENTS...", "Files or folders of one board.")],
    grades: Annotated[
        list[Path] | None, flag("--grades", "A graded sheet; one for each grader.", "FILE")
    ] = None,
    sheet: Annotated[Path | None, flag("--sheet", "Write a new grading sheet here.", "FILE")] = None,
    sample: Annotated[int | None, flag("--sample", "Put only N random pairs on the sheet.", "N")] = None,
    seed: Annotated[int, flag("--seed", "The seed of the sample. Default: 0.", "N")] = 0,
    column: Annotated[list[str] | None, flag("--column", _COLUMN, "FIELD=NAME")] = None,
    encoding: shared.Encoding = None,
    as_json: shared.Json = False,
) -> None:
    """Check whether a count of @handles with question marks is an ask-rate.

    Exits with 1 when the grades refuse the raw count.

    \b
    onefact audit ask-rate comments.csv --sheet sheet.csv --sample 100
    onefact audit ask-rate comments.csv --grades sheet.csv --json
    """
    from onefact.harness.audit import audit_ask_rate
    from onefact.harness.audit.ask_rate.report import summary
    from onefact.harness.report.tables import say, warn

    columns = assignments("--column", column)
    report = audit_ask_rate(
        comments, grades=grades, columns=columns, sheet=sheet, sample=sample, seed=seed, encoding=encoding
    )
    if as_json:
        shared.print_json(report.to_dict())
    else:
        say(*summary(report).split("\n"))
    if sheet:
        warn(f"Wrote {sheet}. Fill in its label column, then give it back with --grades.")
    if report.publish == "REFUSE_RAW_AS_ASK_RATE":
        raise typer.Exit(NEGATIVE_VERDICT)


@app.command("query-bank", cls=shared.EachFlagOnce)
def query_bank(
    banks: Annotated[
        list[Path], flag("--input", "A bank or folder; with --init, any table. Repeatable.", "PATH")
    ],
    output: Annotated[Path, flag("--output", "The folder to write into.", "DIR")],
    frame: Annotated[Path | None, flag("--frame", "The declared population, as JSON.", "FILE")] = None,
    threshold: Annotated[float, flag("--similarity-threshold", _THRESHOLD, "X")] = 0.8,
    decisions: Annotated[
        list[Path] | None, flag("--decisions", "Rulings on pairs of queries.", "FILE")
    ] = None,
    init: Annotated[bool, flag("--init", "Write a bank and a draft frame; audit nothing.")] = False,
    column: Annotated[_Texts, flag("--column", "With --init: your column for a field.", "FIELD=NAME")] = None,
    values: Annotated[
        _Texts, flag("--set", "With --init: fill a field's empty cells.", "FIELD=VALUE")
    ] = None,
    encoding: shared.Encoding = None,
) -> None:
    """Check that a bank of test queries represents a declared population.

    Exits with 0 whatever the warnings, and with 2 when a file breaks the contract.

    \b
    onefact audit query-bank --frame frame.json --input bank.csv --output audit
    onefact audit query-bank --init --input queries.tsv --output draft --set provenance=naturalistic
    """
    from onefact.harness.audit import audit_query_bank
    from onefact.harness.audit.query_bank.report import summary

    if init:
        if frame or decisions or threshold != 0.8:
            raise InputError(
                "--init audits nothing. Leave out --frame, --decisions and --similarity-threshold."
            )
        _draft(banks, output, assignments("--column", column), assignments("--set", values), encoding)
    elif column or values:
        raise InputError("--column and --set shape a new bank. Add --init, or leave them out.")
    elif not frame:
        raise InputError("An audit needs a frame. Give --frame FILE, or draft one with --init.")
    else:
        report = audit_query_bank(
            frame,
            banks,
            output=output,
            similarity_threshold=threshold,
            decisions=decisions,
            encoding=encoding,
        )
        typer.echo(summary(report))


def _draft(
    tables: list[Path], output: Path, columns: dict[str, str], values: dict[str, str], encoding: str | None
) -> None:
    from onefact.harness.audit.query_bank.draft import BANK_FILE, FRAME_FILE, draft_bank

    unfilled = draft_bank(tables, output, columns=columns, values=values, encoding=encoding)
    typer.echo(f"Wrote {output / BANK_FILE} and {output / FRAME_FILE}. Fill in the frame's blank fields.")
    if unfilled:
        typer.echo(
            f"The bank has empty cells under {', '.join(unfilled)}. Fill them in and declare the values in "
            "the frame's strata, or draft it again with --set FIELD=VALUE."
        )
