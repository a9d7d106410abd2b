"""An audit of a scorer or rule, as lines for a terminal."""

from collections.abc import Mapping
from textwrap import shorten

from onefact.harness.audit.rule.report import (
    MOST_POINTS,
    Agreement,
    Dependence,
    RuleReport,
    SystemShares,
    Tally,
)
from onefact.harness.report.tables import Points, Share, Table, aligned, percent
from onefact.harness.report.wording import chain_text, golds_text

_ANSWER_WIDTH = 200
_VERDICTS = {
    "TRUST": "{audited} adds at most {most} points to a system that is always wrong in one of these ways.",
    "TRUST_FOR_PLACES": "{audited} forgives only a place inside the right one: {kinds}. "
    "Trust it, unless your questions ask for the larger place and no other.",
    "TOO_LAX": "{audited} adds over {most} points to a system that is always wrong by: {kinds}. "
    "Do not trust a figure that rests on it.",
}


def summary_lines(report: RuleReport) -> list[str]:
    lines = [f"Audit of {report.judge}"]
    if report.agreement:
        lines += ["", *_agreement_lines(report.agreement)]
    for dependence in report.dependence or ():
        lines += ["", *_dependence_lines(dependence)]
    if controls := report.controls or {}:
        rows = [(name, _rate(control), f"{control.points:+}") for name, control in controls.items()]
        lines += ["", *aligned([("Wrong answers", "Accepted", f"Points over {report.baseline}"), *rows])]
    lines += [*_example_lines(controls), "", *report.notes]
    if report.verdict:
        kinds = ", ".join(f"{name} ({controls[name].points:+} points)" for name in report.lets_through)
        meaning = _VERDICTS[report.verdict].format(audited=report.audited, most=MOST_POINTS, kinds=kinds)
        lines.append(f"{report.verdict}: {meaning}")
    return lines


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
    return ["", *Table(columns, rows).lines()] if rows else []


def _dependence_lines(dependence: Dependence) -> list[str]:
    verdicts = {
        True: "passed, and would have without the rule",
        False: "failed, rule or no rule",
        None: "has no bar",
    }
    verdict = (
        "passed, and the pass depends on the rule"
        if dependence.depends_on_rule
        else verdicts[dependence.passed]
    )
    outcomes = {**dependence.passes_without_rule, "judged": dependence.passed}
    rows = [
        (
            judge,
            f"{right:,} of {dependence.answered:,}",
            {True: "passes", False: "fails", None: ""}[outcomes.get(judge)],
        )
        for judge, right in dependence.right.items()
    ]
    return [f"{dependence.system} {verdict}.", *aligned(rows, "  ")]


def _rate(tally: Tally) -> str:
    return f"{tally.count:,} of {tally.of:,}" + (f" ({percent(tally.count / tally.of)})" if tally.of else "")


def _example_lines(tallies: Mapping[str, Tally]) -> list[str]:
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
