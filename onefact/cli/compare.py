"""`onefact compare`."""

from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared

app = typer.Typer()


@app.command("compare", cls=shared.EachFlagOnce)
@shared.with_review_flags
def compare_command(
    first: Annotated[str, shared.argument("NAME", "A run, or NAME/SYSTEM.")],
    second: Annotated[str, shared.argument("NAME", "Another, over the same questions.")],
    *,
    everything: Annotated[bool, shared.flag("--all", "List every answer that differs.")] = False,
    csv: shared.Csv = None,
    latex: shared.Latex = None,
    review: dict[str, Any],
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Show how far the second run differs from the first, with intervals and a paired test.

    \b
    onefact compare first second
    onefact compare first/strict first/checked
    """
    from onefact.harness.report.comparison import compare, comparison_table, comparison_text
    from onefact.harness.report.tables import say
    from onefact.harness.sealing.review import RunView

    shared.refuse_shared_outputs(csv, latex, as_json=as_json)
    comparison = compare(first, second, manifests, RunView(**review))
    if as_json:
        shared.print_json(comparison)
    elif shared.STDOUT not in (csv, latex):
        say(*comparison_text(comparison, everything=everything))
    shared.write_table(comparison_table(comparison), comparison.signatures, csv=csv, latex=latex)
