"""`onefact run`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from onefact.cli import harness_options as shared
from onefact.cli.app import NEGATIVE_VERDICT
from onefact.cli.harness_options import flag

app = typer.Typer()


def _moved(name: str, what: str) -> Any:
    return flag(name, f"The sealed {what}, checked by hash.", "FILE")


def _live(name: str, text: str, metavar: str) -> Any:
    return flag(name, text, metavar, "For a seal made with --live")


@app.command("run", cls=shared.EachFlagOnce)
def run_command(
    name: shared.SealName,
    *,
    questions: shared.SealedQuestions = None,
    store: shared.SealedStore = None,
    allowlist: Annotated[Path | None, _moved("--allowlist", "allowlist")] = None,
    core: Annotated[Path | None, _moved("--core", "main system's predictions")] = None,
    predictions: Annotated[list[Path] | None, _moved("--predictions", "predictions")] = None,
    contact: Annotated[str | None, _live("--contact", "Your e-mail address or web page.", "TEXT")] = None,
    cache_dir: Annotated[Path | None, _live("--cache-dir", "Where replies are cached.", "DIR")] = None,
    record: Annotated[
        Path | None, _live("--record", "Where replies are kept. Default: NAME.recording.jsonl.", "FILE")
    ] = None,
    replay: Annotated[
        Path | None, _live("--replay", "The sealed recording, checked by hash.", "FILE")
    ] = None,
    manifests: shared.Manifests = shared.MANIFESTS,
    as_json: shared.Json = False,
) -> None:
    """Run a seal, once, or go on with its interrupted run. Name an input only if it has moved.

    \b
    onefact run first
    onefact run first --questions data/questions.jsonl --store wikidata.db
    """
    from onefact.harness import run, verify
    from onefact.harness.evaluation.advice import on_confidences
    from onefact.harness.report.run_text import run_text
    from onefact.harness.report.tables import say, warn

    live = {"contact": contact, "cache_dir": cache_dir, "record": record, "replay": replay}
    live = {option: value for option, value in live.items() if value}
    moved: dict[str, Any] = {"questions": questions, "store": store, "allowlist": allowlist, "core": core}
    with shared.progress_bar("Running") as advance:
        result = run(
            name, manifests=manifests, predictions=predictions or (), live=live, on_progress=advance, **moved
        )
    verified = verify(name, manifests=manifests)
    if as_json:
        shared.print_json(verified.to_dict())
    else:
        say(*run_text(verified))
    for system, rows in verified.rows.items():
        warn(*(f"{system}: {note}" for note in on_confidences(rows, verified.seal.min_confidence)))
    if result.passed is False:
        raise typer.Exit(NEGATIVE_VERDICT)
