"""`onefact audit rule`."""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag
from onefact.support.errors import InputError

app = typer.Typer()

_FILE = "Questions to make controls from; with `prediction` and `correct`, also people's verdicts."
_STORE = typer.Option(
    "--store", metavar="FILE", envvar="ONEFACT_STORE", help="The facts that the judge consults."
)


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
    from onefact.harness.audit.rule.summary import summary_lines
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
