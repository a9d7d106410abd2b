"""`onefact verify`."""

from pathlib import Path
from typing import Annotated

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag

app = typer.Typer()


@app.command("verify")
def verify_command(
    name: shared.Name,
    *,
    questions: shared.SealedQuestions = None,
    store: shared.SealedStore = None,
    replay: Annotated[
        Path | None, flag("--replay", "A live run's recording, checked by hash.", "FILE")
    ] = None,
    scorer: Annotated[
        str | None, flag("--scorer", "Let the seal's own scorer be imported and run.", "MODULE:CALLABLE")
    ] = None,
    rule: Annotated[
        str | None, flag("--rule", "Let the seal's own rule be imported and run.", "MODULE:CALLABLE")
    ] = None,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Check a seal, the ledger and the result, and recompute the figures. Given the inputs, score again.

    \b
    onefact verify first
    onefact verify first --questions questions.jsonl --store wikidata.db
    """
    from onefact.harness import verify
    from onefact.harness.report.run_text import RUN_COLUMNS, run_rows, settings_text
    from onefact.harness.report.terminal import aligned, say

    with shared.broken_seal_exits():
        verified = verify(
            name,
            manifests=manifests,
            questions=questions,
            store=store,
            replay=replay,
            scorer=scorer,
            rule=rule,
        )
    incomplete = verified.state == "incomplete"
    if as_json:
        shared.print_json(verified.to_dict())
    else:
        heading = (
            f"{name} is incomplete. Go on with: onefact run {name}" if incomplete else f"{name} is intact."
        )
        say(
            heading,
            *(f"  {line}" for line in [*verified.checks, *verified.notes, *settings_text(verified.seal)]),
        )
        say("", *aligned([RUN_COLUMNS, *run_rows(verified)]))
        for outcome in verified.result.outcomes.values() if verified.result else ():
            say(outcome.signature)
    if incomplete:
        raise typer.Exit(NEGATIVE_VERDICT)
