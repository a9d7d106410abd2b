"""`onefact eval`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.options import ReaderOptions, with_reader_flags

app = typer.Typer()


@app.command("eval")
@with_reader_flags
@shared.with_set_flags
def eval_command(
    questions: shared.Questions,
    *,
    selection: dict[str, Any],
    options: ReaderOptions,
    reader: Annotated[
        str | None, shared.flag("--reader", "Measure this function.", "MODULE:CALLABLE", "Other systems")
    ] = None,
    predictions: Annotated[
        Path | None, shared.flag("--predictions", "Score these answers.", "FILE", "Other systems")
    ] = None,
    core: shared.Core = None,
    scorer: shared.Scorer = "lenient",
    rule: shared.Rule = "adjudicate_v1",
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Score a reader on questions with known answers, unsealed.

    \b
    onefact eval questions.jsonl --store wikidata.db
    onefact eval questions.csv --predictions answers.jsonl --json
    """
    from onefact.harness import QuestionSet, Setup, evaluate
    from onefact.harness.report.terminal import evaluation_text, say, warn

    setup = Setup(
        **shared.reading_of(options),
        policies=[options.policy] if "--policy" in options.typed else [],
        readers=[reader] if reader else [],
        predictions=[predictions] if predictions else [],
        core=core,
        scorer=scorer,
        rule=rule,
    )
    with shared.broken_seal_exits(), shared.progress_bar("Reading") as advance:
        evaluation = evaluate(
            QuestionSet(questions, **selection),
            setup,
            manifests=manifests,
            on_signature=None if as_json else say,
            on_progress=advance,
        )
    warn(*evaluation.notes)
    if as_json:
        shared.print_json(evaluation.to_dict())
    else:
        say(*evaluation_text(evaluation))
