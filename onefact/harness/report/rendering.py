"""Fills the Markdown and HTML templates. Each escapes every value that it is given."""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from onefact.harness.report import run_text, wording
from onefact.harness.report.comparison import all_comparisons
from onefact.harness.report.comparison_text import gap_text
from onefact.harness.report.sections import sections_of
from onefact.harness.report.tables import curve_table
from onefact.harness.sealing.verify import Verified

_LOADER = PackageLoader("onefact.harness.report")
# An underscore inside a word starts no emphasis; a colon before // or a dot after www would start a link.
_MARKDOWN_SIGNS = re.compile(r"[\\`*\[\]<>|&~$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_ENTITY_ID = re.compile(r"[QP][1-9]\d*")


def markdown_report(runs: Sequence[Verified], table: Sequence[Sequence[str]]) -> str:
    return _render("report.md.jinja", runs, table, Environment(loader=_LOADER, finalize=_markdown_text))


def html_report(runs: Sequence[Verified], table: Sequence[Sequence[str]]) -> str:
    environment = Environment(loader=_LOADER, autoescape=True)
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
        "percent": wording.percent,
        "interval": wording.interval_text,
        "record": wording.record_text,
        "chain": wording.chain_text,
        "key": wording.key_text,
        "said": wording.said_text,
        "gap": gap_text,
        "curve_table": curve_table,
        "settings": run_text.settings_text,
        "figure_lines": wording.figure_lines,
        "thousands": "{:,}".format,
    }
    environment.tests["entity_id"] = lambda text: bool(_ENTITY_ID.fullmatch(text))
    return environment.get_template(template).render(
        runs=[(run, sections_of(run)) for run in runs if run.result],
        comparisons=all_comparisons(runs),
        heading="Judged again, not sealed" if any(run.judged_again for run in runs) else "Sealed runs",
        columns=run_text.RUN_COLUMNS,
        table=table,
        verdict=run_text.verdict_text,
        bar=run_text.bar_text,
    )


def _markdown_text(value: object) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", wording.printable(value))
