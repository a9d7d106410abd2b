"""`onefact seal`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.harness_options import flag
from onefact.cli.options import ReaderOptions, with_reader_flags

app = typer.Typer()


@app.command("seal")
@with_reader_flags
@shared.with_set_flags
def seal_command(
    name: shared.Name,
    questions: shared.Questions,
    *,
    selection: dict[str, Any],
    options: ReaderOptions,
    bar: Annotated[float, flag("--bar", "The judged precision that passes. Default: 0.95.", "SHARE")] = 0.95,
    drop_overlap: Annotated[
        bool, flag("--drop-overlap", "Leave out repeated, development and spent questions.")
    ] = False,
    reuse: Annotated[
        str | None, flag("--reuse", "Ask this run's spent questions again, as not held out.", "NAME")
    ] = None,
    policy: Annotated[
        list[str] | None,
        flag("--policy", "This reader's policy. Default: strict. Repeatable.", "NAME", "Reader"),
    ] = None,
    starter: Annotated[bool, flag("--starter", "Read the starter facts.", panel="Reader")] = False,
    today: shared.Today = None,
    reader: Annotated[
        list[str] | None,
        flag("--reader", "Measure this function. Repeatable.", "MODULE:CALLABLE", "Other systems"),
    ] = None,
    predictions: Annotated[
        list[Path] | None, flag("--predictions", "Score these answers. Repeatable.", "FILE", "Other systems")
    ] = None,
    prediction_column: shared.PredictionColumn = None,
    core: shared.Core = None,
    scorer: shared.Scorer = "lenient",
    rule: shared.Rule = "adjudicate_v1",
    min_confidence: shared.MinConfidence = None,
    dont_know: shared.DontKnow = False,
    manifests: shared.Manifests = shared.MANIFESTS,
) -> None:
    """Fix the reader, the rules and the questions before anyone sees a result.

    \b
    onefact seal first questions.jsonl --store wikidata.db --policy strict --policy checked
    onefact seal mine questions.csv --reader my_system:answer --drop-overlap
    """
    from onefact.harness import QuestionSet, Setup, seal
    from onefact.harness.report.run_text import seal_text
    from onefact.harness.report.terminal import say, warn
    from onefact.harness.sealing.manifest import Manifest

    reading = shared.reading_of(options)
    if starter and "--store" not in options.typed:
        reading["store"] = None
    setup = Setup(
        **reading,
        starter=starter,
        policies=policy or [],
        readers=reader or [],
        predictions=predictions or [],
        core=core,
        scorer=scorer,
        rule=rule,
        prediction_column=prediction_column,
        min_confidence=min_confidence,
        dont_know=dont_know,
        today=shared.day_of(today),
    )
    notes: list[str] = []
    with shared.broken_seal_exits():
        question_set = QuestionSet(questions, **selection)
        seal(
            name,
            question_set,
            setup,
            bar=bar,
            drop_overlap=drop_overlap,
            reuse=reuse,
            manifests=manifests,
            on_note=notes.append,
        )
        say(*seal_text(Manifest(manifests, name)))
    if notes:
        warn(*notes, "Nothing is spent yet. To change an option, seal anew under another name.")
