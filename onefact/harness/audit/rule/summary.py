"""An audit of a scorer or rule, as lines for a terminal."""

from textwrap import shorten

from onefact.harness.audit.rule.report import Agreement, Dependence, RuleReport, SystemShares, Tally
from onefact.harness.report.tables import Points, Share, Table
from onefact.harness.report.terminal import aligned, table_text
from onefact.harness.report.wording import chain_text, golds_text, percent

_ANSWER_WIDTH = 200


def summary_lines(report: RuleReport) -> list[str]:
    lines = [f"Audit of {report.judge}", ""]
    if report.agreement:
        lines += _agreement_lines(report.agreement)
    if report.controls:
        rows = [(name, _rate(tally)) for name, tally in report.controls.items()]
        lines += aligned([("Wrong answers", "Accepted"), *rows]) + _example_lines(report.controls)
    for dependence in report.dependence or ():
        lines += _dependence_lines(dependence)
    return lines + (["", *report.notes] if report.notes else [])


def _agreement_lines(agreement: Agreement) -> list[str]:
    tallies = {"False accepts": agreement.false_accepts, "False rejects": agreement.false_rejects}
    if agreement.overruled_wrongly:
        tallies["Wrongly overruled by the rule"] = agreement.overruled_wrongly
    rows = [
        ("People's verdicts", f"{agreement.verdicts:,}"),
        ("Cohen's kappa", _kappa_text(agreement)),
        ("Accuracy", percent(agreement.accuracy)),
        ("Precision", percent(agreement.precision)),
        ("Recall", percent(agreement.recall)),
        *((name, _rate(tally)) for name, tally in tallies.items()),
        *([("Not adjudicable", f"{agreement.not_adjudicable:,}")] if agreement.not_adjudicable else []),
    ]
    lines = aligned(rows) + _share_lines("System", agreement.systems)
    if agreement.same_ranking:
        lines.append("The judge ranks the systems as people do.")
    elif agreement.same_ranking is not None:
        order = sorted(agreement.systems, key=lambda system: -agreement.systems[system].by_judge)
        lines.append(f"The judge does not rank the systems as people do. Its order is {', '.join(order)}.")
    return lines + _share_lines("Slice", agreement.slices) + _example_lines(tallies)


def _kappa_text(agreement: Agreement) -> str:
    if agreement.kappa is None:
        return "n/a"
    interval = agreement.kappa_interval
    return f"{agreement.kappa:.3f}" + (
        f" (95% interval {interval[0]:.3f} to {interval[1]:.3f})" if interval else ""
    )


def _share_lines(title: str, shares: dict[str, SystemShares]) -> list[str]:
    rows = [
        (name, s.verdicts, Share(s.by_people), Share(s.by_judge), Points(s.by_judge - s.by_people), s.kappa)
        for name, s in shares.items()
    ]
    columns = (title, "Verdicts", "Right by people", "By the judge", "Points", "Kappa")
    return ["", *table_text(Table(columns, rows))] if rows else []


def _dependence_lines(dependence: Dependence) -> list[str]:
    if dependence.depends_on_rule:
        verdict = "passed, and the pass depends on the rule"
    else:
        verdict = (
            "passed, and would have without the rule" if dependence.passed else "failed, rule or no rule"
        )
    outcomes = dependence.passes_without_rule | {"judged": dependence.passed}
    rows = [
        (judge, f"{dependence.right[judge]:,} of {dependence.answered:,}", "passes" if passes else "fails")
        for judge, passes in outcomes.items()
    ]
    return [f"{dependence.system} {verdict}.", *aligned(rows, "  ")]


def _rate(tally: Tally) -> str:
    return f"{tally.count:,} of {tally.of:,}" + (f" ({percent(tally.count / tally.of)})" if tally.of else "")


def _example_lines(tallies: dict[str, Tally]) -> list[str]:
    lines = []
    for name, tally in tallies.items():
        if tally.examples:
            lines += ["", f"{name}, for example"]
        for example in tally.examples:
            facts = [("answer", shorten(example.answer, _ANSWER_WIDTH)), ("gold", golds_text(example.golds))]
            if example.chain:
                facts.append(("chain", chain_text(example.chain)))
            lines += [f"  {example.question}", *aligned(facts, "    ")]
    return lines
