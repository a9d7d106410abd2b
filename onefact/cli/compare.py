"""`onefact compare`."""

from typing import Annotated

import typer

from onefact.cli import harness_options as shared

app = typer.Typer()


@app.command("compare")
def compare_command(
    first: Annotated[str, typer.Argument(metavar="NAME", help="A run, or NAME/SYSTEM.", show_default=False)],
    second: Annotated[
        str, typer.Argument(metavar="NAME", help="Another, over the same questions.", show_default=False)
    ],
    *,
    everything: Annotated[bool, shared.flag("--all", "List every answer that differs.")] = False,
    by: shared.By = None,
    csv: shared.Csv = None,
    latex: shared.Latex = None,
    scorer: shared.OtherScorer = None,
    rule: shared.OtherRule = None,
    verdicts: shared.Verdicts = None,
    questions: shared.SealedQuestions = None,
    store: shared.SealedStore = None,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Show how far the second run differs from the first, with intervals and a paired test.

    \b
    onefact compare first second
    onefact compare first/strict first/checked
    """
    from onefact.harness.report.comparison import compare
    from onefact.harness.report.comparison_text import comparison_table, comparison_text
    from onefact.harness.report.terminal import say
    from onefact.harness.sealing.review import Review

    review = Review(questions=questions, store=store, scorer=scorer, rule=rule, verdicts=verdicts, by=by)
    with shared.broken_seal_exits():
        comparison = compare(first, second, manifests, review)
    if as_json:
        shared.print_json(comparison)
    elif shared.STDOUT not in (csv, latex):
        say(*comparison_text(comparison, everything=everything))
    shared.write_table(comparison_table(comparison), comparison.signatures, csv=csv, latex=latex)
