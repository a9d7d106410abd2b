"""`onefact audit`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli.harness_options import MANIFESTS, SCORERS, By, Manifests
from onefact.cli.options import SELECTION, EachFlagOnce, Encoding, Json, argument, flag, with_flags
from onefact.cli.streams import NEGATIVE_VERDICT, print_json, say, warn
from onefact.harness.audit import audit_ask_rate, audit_query_bank, audit_rule
from onefact.harness.audit.ask_rate.report import summary as ask_rate_summary
from onefact.harness.audit.query_bank.draft import BANK_FILE, FRAME_FILE, draft_bank
from onefact.harness.audit.query_bank.report import summary as bank_summary
from onefact.harness.audit.rule.report import summary_lines
from onefact.harness.questions import QuestionSet
from onefact.support.errors import InputError
from onefact.support.tables import assumed_encoding
from onefact.support.tables.decoding import DETECT

auditors = typer.Typer(
    no_args_is_help=True, help="Check whether a rule, a count or a bank supports a figure."
)
app = typer.Typer()
app.add_typer(auditors, name="audit")

_FILE = "Questions to make controls from; with `prediction` and `correct`, also people's verdicts."
_STORE = typer.Option("--store", metavar="FILE", envvar="ONEFACT_STORE", help="The facts for the judge.")
_COLUMN = "Your column for id, body, author, parent_id, thread_id or created_at."
_THRESHOLD = "The Jaccard similarity from which two queries are near duplicates. Default: 0.8."
_Texts = list[str] | None


@auditors.command("rule", cls=EachFlagOnce)
@with_flags(selection=SELECTION.without("dataset", "lists", "id_column"))
def rule_command(
    questions: Annotated[str | None, argument("FILE", _FILE)] = None,
    *,
    selection: dict[str, Any],
    scorer: Annotated[str | None, flag("--scorer", SCORERS, "NAME")] = None,
    rule: Annotated[str | None, flag("--rule", "adjudicate_v1 or module:callable.", "NAME")] = None,
    store: Annotated[Path | None, _STORE] = None,
    run: Annotated[str | None, flag("--run", "Say if this run's pass needs its rule.", "NAME")] = None,
    by: By = None,
    manifests: Manifests = MANIFESTS,
    as_json: Json = False,
) -> None:
    """Show what a scorer or a judging rule lets through, and whether to trust it.

    By default: equivalent_v2 plus adjudicate_v1. Exits with 1 if the rule is too lax.

    \b
    onefact audit rule verdicts.jsonl --scorer triviaqa
    onefact audit rule questions.jsonl --rule my_rules:forgive --store wikidata.db
    onefact audit rule --run first
    """
    if questions is None and any(selection.values()):
        raise InputError("The flags of a question set need a set. Give its file.")
    chosen = None if questions is None else QuestionSet(questions, **selection)
    report = audit_rule(chosen, scorer=scorer, rule=rule, store=store, run=run, manifests=manifests, by=by)
    if as_json:
        print_json(report.to_dict())
    else:
        say(*summary_lines(report))
    if report.verdict == "TOO_LAX" and report.audited != scorer and rule != "none":
        raise typer.Exit(NEGATIVE_VERDICT)


@auditors.command("ask-rate", cls=EachFlagOnce)
def ask_rate(
    comments: Annotated[list[Path], argument("COMMENTS...", "Files or folders of one board.")],
    grades: Annotated[list[Path] | None, flag("--grades", "A graded sheet, for each grader.", "FILE")] = None,
    sheet: Annotated[Path | None, flag("--sheet", "Write a new grading sheet here.", "FILE")] = None,
    sample: Annotated[int | None, flag("--sample", "Put only N random pairs on the sheet.", "N")] = None,
    seed: Annotated[int, flag("--seed", "The seed of the sample. Default: 0.", "N")] = 0,
    column: Annotated[list[str] | None, flag("--column", _COLUMN, "FIELD=NAME")] = None,
    encoding: Encoding = DETECT,
    as_json: Json = False,
) -> None:
    """Check whether a count of @handles with question marks is an ask-rate.

    Exits with 1 when the grades refuse the raw count.

    \b
    onefact audit ask-rate comments.csv --sheet sheet.csv --sample 100
    onefact audit ask-rate comments.csv --grades sheet.csv --json
    """
    columns = assignments("--column", column)
    report = audit_ask_rate(
        comments, grades=grades, columns=columns, sheet=sheet, sample=sample, seed=seed, encoding=encoding
    )
    if as_json:
        print_json(report.to_dict())
    else:
        say(*ask_rate_summary(report).split("\n"))
    if sheet:
        warn(f"Wrote {sheet}. Fill in its label column, then give it back with --grades.")
    if report.publish == "REFUSE_RAW_AS_ASK_RATE":
        raise typer.Exit(NEGATIVE_VERDICT)


@auditors.command("query-bank", cls=EachFlagOnce)
def query_bank(
    banks: Annotated[
        list[Path], flag("--input", "A bank or folder; with --init, any table. Repeatable.", "PATH")
    ],
    output: Annotated[Path, flag("--output", "The folder to write into.", "DIR")],
    frame: Annotated[Path | None, flag("--frame", "The declared population, as JSON.", "FILE")] = None,
    threshold: Annotated[float, flag("--similarity-threshold", _THRESHOLD, "X")] = 0.8,
    decisions: Annotated[list[Path] | None, flag("--decisions", "Rulings on pairs.", "FILE")] = None,
    init: Annotated[bool, flag("--init", "Write a bank and a draft frame; audit nothing.")] = False,
    column: Annotated[_Texts, flag("--column", "With --init: your column for a field.", "FIELD=NAME")] = None,
    values: Annotated[
        _Texts, flag("--set", "With --init: fill a field's empty cells.", "FIELD=VALUE")
    ] = None,
    encoding: Encoding = DETECT,
) -> None:
    """Check that a bank of test queries represents a declared population.

    Exits with 0 whatever the warnings, and with 2 when a file breaks the contract.

    \b
    onefact audit query-bank --frame frame.json --input bank.csv --output audit
    onefact audit query-bank --init --input queries.tsv --output draft --set provenance=naturalistic
    """
    if init:
        if frame or decisions or threshold != 0.8:
            raise InputError(
                "--init audits nothing. Leave out --frame, --decisions and --similarity-threshold."
            )
        with assumed_encoding(encoding):
            _draft(banks, output, assignments("--column", column), assignments("--set", values))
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
        say(*bank_summary(report).split("\n"))


def _draft(tables: list[Path], output: Path, columns: dict[str, str], values: dict[str, str]) -> None:
    unfilled = draft_bank(tables, output, columns=columns, values=values)
    say(f"Wrote {output / BANK_FILE} and {output / FRAME_FILE}. Fill in the frame's blank fields.")
    if unfilled:
        say(
            f"The bank has empty cells under {', '.join(unfilled)}. Fill them in and declare the values in "
            "the frame's strata, or draft it again with --set FIELD=VALUE."
        )


def assignments(option: str, typed: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for text in typed or []:
        name, _, value = (part.strip() for part in text.partition("="))
        if not name or not value:
            raise InputError(f"{option} {text!r} lacks a name or a value. Write {option} NAME=VALUE.")
        if values.setdefault(name, value) != value:
            raise InputError(f"{option} gives {name} two values. Keep one.")
    return values
