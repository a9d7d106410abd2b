"""`onefact verify`."""

from pathlib import Path
from typing import Annotated

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag

app = typer.Typer()


@app.command("verify", cls=shared.EachFlagOnce)
def verify_command(
    name: shared.SealName,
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
    from onefact.harness.report.tables import Table, say

    run = verify(
        name, manifests=manifests, questions=questions, store=store, replay=replay, scorer=scorer, rule=rule
    )
    incomplete = run.state == "incomplete"
    if as_json:
        shared.print_json(run.to_dict())
    else:
        say(f"{name} is incomplete. Go on with: onefact run {name}" if incomplete else f"{name} is intact.")
        say(*(f"  {line}" for line in [*run.checks, *run.notes, *settings_text(run.seal)]))
        say(
            "",
            *Table(RUN_COLUMNS, run_rows(run)).lines(),
            *(each.signature for each in run.outcomes.values()),
        )
    if incomplete:
        raise typer.Exit(NEGATIVE_VERDICT)
