"""`onefact seal`."""

from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.harness_options import flag
from onefact.cli.options import ReaderOptions, with_reader_flags

app = typer.Typer()

_BAR = "The judged precision that passes. Default: 0.95 for this reader, and none for another system."


@app.command("seal", cls=shared.EachFlagOnce)
@with_reader_flags
@shared.with_set_flags
@shared.with_setup_flags
def seal_command(
    name: shared.SealName,
    questions: shared.Questions,
    *,
    selection: dict[str, Any],
    systems: dict[str, Any],
    options: ReaderOptions,
    bar: Annotated[float | None, flag("--bar", _BAR, "SHARE")] = None,
    drop: Annotated[
        bool, flag("--drop-overlap", "Leave out repeated, development and spent questions.")
    ] = False,
    reuse: Annotated[
        str | None, flag("--reuse", "Ask this run's questions again: not held out.", "NAME")
    ] = None,
    manifests: shared.Manifests = shared.MANIFESTS,
) -> None:
    """Fix the reader, the rules and the questions before anyone sees a result.

    \b
    onefact seal first questions.jsonl --store wikidata.db --policy strict --policy checked
    onefact seal mine questions.csv --reader my_system:answer --drop-overlap
    """
    from onefact.harness import QuestionSet, seal
    from onefact.harness.report.run_text import seal_text
    from onefact.harness.report.tables import say, warn
    from onefact.harness.sealing.manifest import Manifest

    notes: list[str] = []
    inputs = name, QuestionSet(questions, **selection), shared.setup_of(options, systems)
    seal(*inputs, bar=bar, drop_overlap=drop, reuse=reuse, manifests=manifests, on_note=notes.append)
    say(*seal_text(Manifest(manifests, name)))
    if notes:
        warn(*notes, "Nothing is spent yet. To change an option, seal anew under another name.")
