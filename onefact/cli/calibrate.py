"""`onefact calibrate`."""

from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag
from onefact.cli.options import ReaderOptions, with_unranked_reader_flags

app = typer.Typer()


@app.command("calibrate")
@with_unranked_reader_flags
@shared.with_set_flags
def calibrate_command(
    questions: shared.Questions,
    *,
    selection: dict[str, Any],
    options: ReaderOptions,
    precision: Annotated[
        float, flag("--precision", "The precision to certify. Default: 0.95.", "SHARE")
    ] = 0.95,
    policy: Annotated[
        str | None, flag("--policy", "This reader's policy. Default: likely.", "NAME", "Reader")
    ] = None,
    today: shared.Today = None,
    reader: shared.Function = None,
    predictions: shared.Predictions = None,
    prediction_column: shared.PredictionColumn = None,
    scorer: shared.Scorer = "lenient",
    rule: shared.Rule = "adjudicate_v1",
    dont_know: shared.DontKnow = False,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Find the lowest threshold of confidence whose precision can be certified, with 95% confidence.

    \b
    onefact calibrate questions.jsonl --precision 0.95 --store wikidata.db
    onefact calibrate questions.csv --precision 0.9 --predictions answers.jsonl
    """
    from onefact.harness import QuestionSet, Setup, calibrate
    from onefact.harness.report.terminal import calibration_text, say, warn

    setup = Setup(
        **shared.reading_of(options),
        policies=[policy] if policy else [],
        readers=[reader] if reader else [],
        predictions=[predictions] if predictions else [],
        scorer=scorer,
        rule=rule,
        prediction_column=prediction_column,
        dont_know=dont_know,
        today=shared.day_of(today),
    )
    with shared.broken_seal_exits(), shared.progress_bar("Reading") as advance:
        question_set = QuestionSet(questions, **selection)
        calibration = calibrate(
            question_set, setup, precision=precision, manifests=manifests, on_progress=advance
        )
    if as_json:
        shared.print_json(calibration.to_dict())
    else:
        say(*calibration_text(calibration))
    warn(*calibration.notes)
    if not calibration.certified:
        raise typer.Exit(NEGATIVE_VERDICT)
