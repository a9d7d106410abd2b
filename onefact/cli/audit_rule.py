"""`onefact audit rule`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.harness_options import flag

app = typer.Typer()


@app.command("rule")
@shared.with_set_flags
def rule_command(
    questions: Annotated[
        str | None,
        typer.Argument(
            metavar="FILE",
            help="Answers with people's verdicts (prediction, correct), or questions to make controls from.",
            show_default=False,
        ),
    ] = None,
    *,
    selection: dict[str, Any],
    scorer: Annotated[
        str | None, flag("--scorer", "lenient, equivalent_v1, triviaqa or module:callable.", "NAME")
    ] = None,
    rule: Annotated[
        str | None, flag("--rule", "adjudicate_v1 or module:callable, on top of the scorer.", "NAME")
    ] = None,
    store: Annotated[
        Path | None,
        typer.Option(
            "--store", metavar="FILE", envvar="ONEFACT_STORE", help="The facts that the rule consults."
        ),
    ] = None,
    run: Annotated[
        str | None, flag("--run", "Say whether this run's pass depends on its rule.", "NAME")
    ] = None,
    by: shared.By = None,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Show what a scorer or a judging rule lets through. By default: lenient plus adjudicate_v1.

    \b
    onefact audit rule verdicts.jsonl --scorer triviaqa
    onefact audit rule questions.jsonl --rule my_rules:forgive --store wikidata.db
    onefact audit rule --run first
    """
    from onefact.harness import QuestionSet
    from onefact.harness.audit import audit_rule
    from onefact.harness.audit.rule.summary import summary_lines
    from onefact.harness.report.terminal import say

    question_set = None if questions is None else QuestionSet(questions, **selection)
    with shared.broken_seal_exits():
        report = audit_rule(
            question_set, scorer=scorer, rule=rule, store=store, run=run, manifests=manifests, by=by
        )
    if as_json:
        shared.print_json(report.to_dict())
    else:
        say(*summary_lines(report))
