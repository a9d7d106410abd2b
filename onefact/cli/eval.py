"""`onefact eval`."""

from typing import Any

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
    today: shared.Today = None,
    reader: shared.Function = None,
    predictions: shared.Predictions = None,
    prediction_column: shared.PredictionColumn = None,
    core: shared.Core = None,
    scorer: shared.Scorer = "lenient",
    rule: shared.Rule = "adjudicate_v1",
    min_confidence: shared.MinConfidence = None,
    dont_know: shared.DontKnow = False,
    by: shared.By = None,
    csv: shared.Csv = None,
    latex: shared.Latex = None,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Score a reader on questions with known answers, unsealed.

    \b
    onefact eval questions.jsonl --store wikidata.db
    onefact eval questions.csv --predictions answers.jsonl --scorer equivalent_v1 --by topic
    """
    from onefact.harness import QuestionSet, Setup, evaluate
    from onefact.harness.report.tables import evaluation_table
    from onefact.harness.report.terminal import evaluation_text, say, warn

    setup = Setup(
        **shared.reading_of(options),
        policies=[options.policy] if "--policy" in options.typed else [],
        readers=[reader] if reader else [],
        predictions=[predictions] if predictions else [],
        core=core,
        scorer=scorer,
        rule=rule,
        prediction_column=prediction_column,
        min_confidence=min_confidence,
        dont_know=dont_know,
        today=shared.day_of(today),
    )
    is_piped = shared.STDOUT in (csv, latex)
    with shared.broken_seal_exits(), shared.progress_bar("Reading") as advance:
        evaluation = evaluate(
            QuestionSet(questions, **selection),
            setup,
            manifests=manifests,
            by=by,
            on_signature=None if as_json or is_piped else say,
            on_progress=advance,
        )
    if as_json:
        shared.print_json(evaluation.to_dict())
    elif not is_piped:
        say(*evaluation_text(evaluation))
    shared.write_table(evaluation_table(evaluation), [evaluation.signature], csv=csv, latex=latex)
    warn(*evaluation.notes)
