"""The commands that measure a system without a seal."""

from typing import Annotated, Any

import typer

from onefact.cli.harness_options import (
    MANIFESTS,
    SETUP,
    STDOUT,
    By,
    Csv,
    Latex,
    Manifests,
    Questions,
)
from onefact.cli.options import SELECTION, EachFlagOnce, Json, flag, with_flags
from onefact.cli.outputs import progress_bar, refuse_shared_outputs, write_table
from onefact.cli.streams import NEGATIVE_VERDICT, print_json, say, warn
from onefact.harness import calibrate, evaluate_all
from onefact.harness.evaluation.setup import Setup
from onefact.harness.questions import QuestionSet
from onefact.harness.report import terminal
from onefact.support.errors import SourceUnavailable

app = typer.Typer()


@app.command("eval", cls=EachFlagOnce)
@with_flags(setup=SETUP, selection=SELECTION)
def eval_command(
    questions: Questions,
    selection: dict[str, Any],
    setup: Setup,
    by: By = None,
    csv: Csv = None,
    latex: Latex = None,
    manifests: Manifests = MANIFESTS,
    as_json: Json = False,
) -> None:
    """Score one system or several on questions with known answers, unsealed. By default: the policy strict.

    \b
    onefact eval questions.jsonl --store wikidata.db
    onefact eval questions.csv --predictions small=a.jsonl --predictions large=b.jsonl --by topic
    """
    refuse_shared_outputs(csv, latex, as_json=as_json)
    question_set = QuestionSet(questions, **selection)
    with progress_bar("Reading") as advance:
        found = evaluate_all(question_set, setup, manifests=manifests, by=by, on_progress=advance)
    signatures, is_one = [each.signature for each in found], len(found) == 1
    if as_json:
        print_json(found[0].to_dict() if is_one else terminal.evaluations_json(found))
    elif STDOUT not in (csv, latex):
        say(*signatures)
        say(*(terminal.evaluation_text(found[0]) if is_one else terminal.evaluations_text(found)))
    write_table(terminal.evaluations_table(found), signatures, csv=csv, latex=latex)
    for note in dict.fromkeys(note for each in found for note in each.notes):
        concerned = [each.system for each in found if note in each.notes]
        warn(note if len(concerned) == len(found) else f"{', '.join(concerned)}: {note}")
    if failed := [each.system for each in found if each.figures.errors]:
        raise SourceUnavailable(
            f"The predictions of {failed[0]} hold errors. Complete them for a whole figure."
        )


@app.command("calibrate", cls=EachFlagOnce)
@with_flags(setup=SETUP.without("min_confidence", "core"), selection=SELECTION)
def calibrate_command(
    questions: Questions,
    selection: dict[str, Any],
    setup: Setup,
    precision: Annotated[float, flag("--precision", "What to certify. Default: 0.95.", "SHARE")] = 0.95,
    manifests: Manifests = MANIFESTS,
    as_json: Json = False,
) -> None:
    """Find the lowest threshold of confidence whose precision can be certified, with 95% confidence.

    It measures one system, by default the policy likely.

    \b
    onefact calibrate questions.jsonl --precision 0.95 --store wikidata.db
    onefact calibrate questions.csv --precision 0.9 --predictions answers.jsonl
    """
    question_set = QuestionSet(questions, **selection)
    with progress_bar("Reading") as advance:
        calibration = calibrate(
            question_set, setup, precision=precision, manifests=manifests, on_progress=advance
        )
    if as_json:
        print_json(calibration.to_dict())
    else:
        say(*terminal.calibration_text(calibration))
    warn(*calibration.notes)
    if not calibration.certified:
        raise typer.Exit(NEGATIVE_VERDICT)
