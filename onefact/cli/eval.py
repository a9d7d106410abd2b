"""`onefact eval`."""

from typing import Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.options import ReaderOptions, with_reader_flags
from onefact.support.errors import SourceUnavailable

app = typer.Typer()


@app.command("eval", cls=shared.EachFlagOnce)
@with_reader_flags
@shared.with_set_flags
@shared.with_setup_flags
def eval_command(
    questions: shared.Questions,
    *,
    selection: dict[str, Any],
    systems: dict[str, Any],
    options: ReaderOptions,
    by: shared.By = None,
    csv: shared.Csv = None,
    latex: shared.Latex = None,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Score one system or several on questions with known answers, unsealed. By default: the policy strict.

    \b
    onefact eval questions.jsonl --store wikidata.db
    onefact eval questions.csv --predictions small=a.jsonl --predictions large=b.jsonl --by topic
    """
    from onefact.harness import QuestionSet, evaluate_all
    from onefact.harness.report import terminal
    from onefact.harness.report.tables import say, warn

    shared.refuse_shared_outputs(csv, latex, as_json=as_json)
    question_set, setup = QuestionSet(questions, **selection), shared.setup_of(options, systems)
    with shared.progress_bar("Reading") as advance:
        found = evaluate_all(question_set, setup, manifests=manifests, by=by, on_progress=advance)
    signatures, is_one = [each.signature for each in found], len(found) == 1
    if as_json:
        shared.print_json(found[0].to_dict() if is_one else terminal.evaluations_json(found))
    elif shared.STDOUT not in (csv, latex):
        say(
            *signatures, *(terminal.evaluation_text(found[0]) if is_one else terminal.evaluations_text(found))
        )
    shared.write_table(terminal.evaluations_table(found), signatures, csv=csv, latex=latex)
    for note in dict.fromkeys(note for each in found for note in each.notes):
        concerned = [each.system for each in found if note in each.notes]
        warn(note if len(concerned) == len(found) else f"{', '.join(concerned)}: {note}")
    if failed := [each.system for each in found if each.figures.errors]:
        raise SourceUnavailable(
            f"The predictions of {failed[0]} hold errors. Complete them for a whole figure."
        )
