"""`onefact answer`: a file of questions in, one line of JSON for each out."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from onefact.cli.harness_options import with_set_flags
from onefact.cli.options import ReaderOptions, with_reader_flags
from onefact.cli.streams import printable
from onefact.support.errors import InputError, SourceUnavailable

if TYPE_CHECKING:
    from onefact.cli.answering import Checkpoints, Totals
    from onefact.harness.questions import QuestionSet
    from onefact.reader import Reader

app = typer.Typer()


@app.command()
@with_reader_flags
@partial(with_set_flags, without=("answer_column", "dataset", "lists"))
def answer(
    questions: Annotated[
        str,
        typer.Argument(
            metavar="QUESTIONS", help="JSON Lines, JSON, CSV, TSV or plain text; - is standard input."
        ),
    ],
    options: ReaderOptions,
    selection: dict[str, Any],
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", metavar="FILE", help="Write here, not to stdout. The run can then resume."
        ),
    ] = None,
    jobs: Annotated[int, typer.Option(min=1, metavar="N", help="How many processes to use.")] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on this Dask cluster.")
    ] = None,
) -> None:
    """Answer a file of questions, one line of JSON for each.

    With -o, the same command resumes a run that was interrupted or met errors.

    Examples:

        onefact answer questions.txt
        onefact answer quiz.csv -o answers.jsonl --store wikidata.db --jobs 4
    """
    from onefact.cli.answering import Totals, answer_all, open_output
    from onefact.harness.questions import QuestionSet

    question_set = QuestionSet(questions, **selection)
    output = None if output in (Path("-"), Path("/dev/stdout")) else output
    if options.live and (jobs > 1 or scheduler):
        raise InputError(
            "--live sends one query at a time. Leave out --jobs and --scheduler, or use --store."
        )
    _refuse_to_overwrite(
        output, question_set.path, options.store, options.allowlist, options.record, options.replay
    )

    totals = Totals()
    with options.open() as reader:
        checkpoints = _checkpoints(output, options, reader)
        reopen = _for_another_folder(options).open
        chunks = answer_all(
            question_set,
            reader,
            totals,
            reopen=reopen,
            checkpoints=checkpoints,
            jobs=jobs,
            scheduler=scheduler,
            # A reply missing from a cache or a recording says nothing of the next one.
            stop_on_failures=not (options.offline or options.replay),
        )
        with _resumable(checkpoints), ExitStack() as stack:
            write = stack.enter_context(open_output(output, checkpoints)) if output else _write_to_stdout
            # A bar would break up results that go to the same terminal.
            show = stack.enter_context(
                _progress(question_set, totals, hide=not output and sys.stdout.isatty())
            )
            for lines in stack.enter_context(closing(chunks)):
                write(lines)
                show()
            if not totals.statuses:
                raise InputError(f"{question_set.name} gives no questions. Is it the right file?")
    if totals.failure:
        again = " Run the same command to ask them again." if checkpoints else ""
        raise SourceUnavailable(f"Some rows have the status error. {totals.failure}{again}")
    if checkpoints:
        checkpoints.discard()


def _refuse_to_overwrite(output: Path | None, *inputs: Path | None) -> None:
    if output and any(path and path.resolve() == output.resolve() for path in inputs):
        raise InputError(f"The answers would replace an input, {str(output)!r}. Give -o another file.")


def _for_another_folder(options: ReaderOptions) -> ReaderOptions:
    store, allowlist = (path and path.absolute() for path in (options.store, options.allowlist))
    return replace(options, store=store, allowlist=allowlist)


def _checkpoints(output: Path | None, options: ReaderOptions, reader: "Reader") -> "Checkpoints | None":
    from onefact.allowlists import load_allowlist
    from onefact.cli.answering import Checkpoints, reader_identity

    if output is None or output.is_fifo() or output.is_char_device():
        return None
    rules = [
        options.policy,
        options.min_confidence,
        options.exact,
        load_allowlist(options.allowlist).fingerprint,
    ]
    return Checkpoints(output, [reader_identity(reader), *rules, str(options.record), str(options.replay)])


@contextmanager
def _resumable(checkpoints: "Checkpoints | None") -> Iterator[None]:
    try:
        yield
    except BaseException:
        if checkpoints and checkpoints.folder.is_dir():
            note = f"The answers so far are kept in {checkpoints.folder}. Run the same command to resume."
            print(printable(note), file=sys.stderr)
        raise


def _write_to_stdout(lines: bytes) -> None:
    sys.stdout.write(lines.decode("ascii"))
    sys.stdout.flush()


@contextmanager
def _progress(questions: "QuestionSet", totals: "Totals", *, hide: bool) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    # Counting reads the file twice, which is worth it only when someone is watching.
    watched = console.is_terminal and not hide and questions.path and questions.path.is_file()
    total = sum(1 for _ in questions) if watched else None
    columns = (BarColumn(bar_width=20), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}")
    progress = Progress(*columns, console=console, disable=hide, redirect_stdout=False, refresh_per_second=4)
    task = progress.add_task("", total=total)

    def show() -> None:
        progress.update(task, completed=totals.statuses.total(), description=str(totals))
        progress.start()

    try:
        if watched:
            show()
        yield show
        progress.update(task, total=totals.statuses.total())
    finally:
        if progress.live.is_started:
            progress.stop()
    if totals.resumed:
        print(f"Resumed: {totals.resumed:,} from an earlier run.", file=sys.stderr)
