"""`onefact calibrate`."""

from functools import partial
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag
from onefact.cli.options import ReaderOptions, with_reader_flags

app = typer.Typer()


@app.command("calibrate", cls=shared.EachFlagOnce)
@partial(with_reader_flags, without=("min_confidence",))
@shared.with_set_flags
@partial(shared.with_setup_flags, without=("min_confidence", "core"))
def calibrate_command(
    questions: shared.Questions,
    *,
    selection: dict[str, Any],
    systems: dict[str, Any],
    options: ReaderOptions,
    precision: Annotated[
        float, flag("--precision", "The precision to certify. Default: 0.95.", "SHARE")
    ] = 0.95,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Find the lowest threshold of confidence whose precision can be certified, with 95% confidence.

    It measures one system, by default the policy likely.

    \b
    onefact calibrate questions.jsonl --precision 0.95 --store wikidata.db
    onefact calibrate questions.csv --precision 0.9 --predictions answers.jsonl
    """
    from onefact.harness import QuestionSet, calibrate
    from onefact.harness.report.tables import say, warn
    from onefact.harness.report.terminal import calibration_text

    inputs = QuestionSet(questions, **selection), shared.setup_of(options, systems)
    with shared.progress_bar("Reading") as advance:
        calibration = calibrate(*inputs, precision=precision, manifests=manifests, on_progress=advance)
    if as_json:
        shared.print_json(calibration.to_dict())
    else:
        say(*calibration_text(calibration))
    warn(*calibration.notes)
    if not calibration.certified:
        raise typer.Exit(NEGATIVE_VERDICT)
