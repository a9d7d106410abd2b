"""The flags that the harness's commands share."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any

from onefact.cli.options import FACTS, LIVE_ONLY, PATH, TEXT, Flag, Flags, ReaderOptions, argument, flag
from onefact.harness.evaluation.setup import Setup
from onefact.harness.sealing.review import RunView
from onefact.support.errors import InputError
from onefact.support.tables.decoding import DETECT

MANIFESTS, STDOUT = Path("manifests"), Path("-")
Manifests = Annotated[Path, flag("--manifests", "The seals and the ledger. Default: ./manifests.", "DIR")]
SealName = Annotated[str, argument("NAME", "The seal's name.")]
Questions = Annotated[str, argument("QUESTIONS", "A table, a Parquet file, or hf:OWNER/NAME.")]
By = Annotated[str | None, flag("--by", "Also give the figures for each value of this column.", "COLUMN")]
Csv = Annotated[Path | None, flag("--csv", "Write the table as CSV; - is standard output.", "FILE")]
Latex = Annotated[Path | None, flag("--latex", "Write the table as LaTeX; - is standard output.", "FILE")]
SCORERS = "equivalent_v2 (default), equivalent_v1, lenient, triviaqa or module:callable."
RULES = "adjudicate_v1 (default), none or module:callable."

_TEXTS = list[str] | None
_OTHERS, _AGAIN = "Other systems", "Judge again, marked as not sealed"
_SETUP_FLAGS = {
    "policy": Flag(_TEXTS, None, "NAME", "Reader", "strict, checked, full or likely. Repeatable."),
    "starter": Flag(bool, False, None, "Reader", "Read the starter facts."),
    "today": Flag(TEXT, None, "YYYY-MM-DD", "Reader", "Ask as of this day, for ages and tenses."),
    "reader": Flag(_TEXTS, None, "[NAME=]MODULE:CALLABLE", _OTHERS, "A function to ask. Repeatable."),
    "predictions": Flag(_TEXTS, None, "[NAME=]FILE", _OTHERS, "Score these answers. Repeatable."),
    "prediction_column": Flag(TEXT, None, "NAME", _OTHERS, "The column of answers in --predictions."),
    "core": Flag(PATH, None, "FILE", _OTHERS, "A main system's predictions; ask only where it declined."),
    "scorer": Flag(str, "equivalent_v2", "NAME", "Judging", SCORERS),
    "rule": Flag(str, "adjudicate_v1", "NAME", "Judging", RULES),
    "min_confidence": Flag(float | None, None, "X", "Judging", "Decline an answer that is less sure."),
    "dont_know": Flag(bool, False, None, "Judging", "Count refusals as declines under any scorer."),
}
_VIEW_FLAGS = {
    "by": Flag(TEXT, None, "COLUMN", None, "Also give the figures for each value of this column."),
    "questions": Flag(TEXT, None, "FILE", None, "The sealed questions, checked by hash."),
    "store": Flag(PATH, None, "FILE", None, "The sealed store, checked by hash."),
    "scorer": Flag(TEXT, None, "NAME", _AGAIN, "By this scorer."),
    "rule": Flag(TEXT, None, "NAME", _AGAIN, "By this rule, or none."),
    "verdicts": Flag(PATH, None, "FILE", _AGAIN, "By people's verdicts: id, system, correct."),
    "encoding": Flag(str, DETECT, "NAME", _AGAIN, "That of --verdicts, if not Unicode. Default: detected."),
}


def _setup(**flags: Any) -> Setup:
    facts = {name: flags.pop(name) for name in FACTS.by_name}
    options = ReaderOptions.from_flags(**facts)
    try:
        today = date.fromisoformat(day) if (day := flags.pop("today")) else None
    except ValueError:
        raise InputError(f"--today {day!r} is no date. Write it like 2030-01-31.") from None
    return Setup(
        # --starter displaces $ONEFACT_STORE.
        store=facts["store"] if flags["starter"] else options.store,
        live={name: value for name in LIVE_ONLY if (value := getattr(options, name))}
        if options.live
        else None,
        allowlist=options.allowlist,
        exact=options.exact,
        today=today,
        policies=flags.pop("policy") or (),
        readers=flags.pop("reader") or (),
        predictions=flags.pop("predictions") or (),
        **flags,
    )


SETUP = Flags(_setup, _SETUP_FLAGS | FACTS.by_name)
VIEW = Flags(RunView, _VIEW_FLAGS)
