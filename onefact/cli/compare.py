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
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Show what the second run gained, lost and changed, with a paired test.

    \b
    onefact compare first second
    onefact compare first/strict first/checked
    """
    from onefact.harness.report.comparison import compare, comparison_text
    from onefact.harness.report.terminal import say

    with shared.broken_seal_exits():
        comparison = compare(first, second, manifests)
    if as_json:
        shared.print_json(comparison)
    else:
        say(*comparison_text(comparison))
