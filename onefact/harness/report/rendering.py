"""Fills the Markdown and HTML templates. Each escapes every value that it is given."""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from itertools import zip_longest
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from onefact.harness.evaluation.figures import Group, groups_by
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.report import terminal, wording
from onefact.harness.report.comparison import all_comparisons
from onefact.harness.report.tables import cell_text, percent, printable
from onefact.harness.sealing.formats import Verified

_VERDICTS = ("wrong", "right by rule", "unscored", "right")
_LOADER = PackageLoader("onefact.harness.report")
# An underscore inside a word starts no emphasis; a colon before // or a dot after www would start a link.
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|&~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_ENTITY_ID = re.compile(r"[QP][1-9]\d*")


def markdown_report(runs: Sequence[Verified], table: Sequence[Sequence[str]]) -> str:
    return _render("report.md.jinja", runs, table, Environment(loader=_LOADER, finalize=_markdown_text))


def html_report(runs: Sequence[Verified], table: Sequence[Sequence[str]]) -> str:
    environment = Environment(loader=_LOADER, autoescape=True, finalize=_html_text)
    script = environment.get_template("search.js").render()
    environment.globals |= {
        "script": Markup(script),
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
    }
    return _render("report.html.jinja", runs, table, environment)


def _render(
    template: str, runs: Sequence[Verified], table: Sequence[Sequence[str]], environment: Environment
) -> str:
    environment.undefined = StrictUndefined
    environment.trim_blocks = environment.lstrip_blocks = environment.keep_trailing_newline = True
    environment.filters |= {
        "percent": percent,
        "cell": cell_text,
        "interval": wording.interval_text,
        "record": wording.record_text,
        "chain": wording.chain_text,
        "key": wording.key_text,
        "said": wording.said_text,
        "gap": wording.gap_text,
        "curve_table": wording.curve_table,
        "settings": terminal.settings_text,
        "figure_lines": wording.figure_lines,
        "thousands": "{:,}".format,
    }
    environment.tests["entity_id"] = lambda text: bool(_ENTITY_ID.fullmatch(text))
    return environment.get_template(template).render(
        runs=[(run, [_section(run, system) for system in run.outcomes]) for run in runs],
        comparisons=all_comparisons(runs),
        heading="Judged again, not sealed" if any(run.judged_again for run in runs) else "Sealed runs",
        columns=terminal.RUN_COLUMNS,
        table=table,
        bar=terminal.bar_text,
    )


def _markdown_text(value: object) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", printable(value))


def _html_text(value: object) -> object:
    """A page may be shown in a terminal too."""
    return value if isinstance(value, Markup) else printable(value)


def _section(run: Verified, system: str) -> dict[str, Any]:
    """What is shown of one system. Its wrong answers come first, then those that the rule turned right."""
    answers = [
        {"row": row, "question": question, "verdict": _verdict(row, run.seal.scorer)}
        for row, question in zip_longest(run.rows[system], run.questions)
        if row.status == "answered" and not row.by_core
    ]
    return {
        "system": system,
        "outcome": run.outcomes[system],
        "verdict": terminal.verdict_text(run, system),
        "bar": run.seal.bar_of(system),
        "relations": _by_relation(run.rows[system]),
        "slices": run.slices and wording.slices_table(terminal.slices_of(run, system)),
        "answers": sorted(answers, key=lambda answer: _VERDICTS.index(answer["verdict"])),
    }


def _verdict(row: JudgedRow, scorer: str) -> str:
    if row.marks is None:
        return "unscored"
    return "right by rule" if row.overruled(scorer) else "right" if row.right else "wrong"


def _by_relation(rows: Sequence[JudgedRow]) -> dict[str, Group]:
    """Empty for a system that gives no records."""
    scored = (row for row in rows if row.marks and not row.by_core)
    return groups_by(scored, _relation) if any(row.records for row in rows) else {}


def _relation(row: JudgedRow) -> str:
    return next((f"{r.property_label or ''} ({r.property})".strip() for r in row.records), "no record")
