"""What an audit of a scorer or rule finds, as the fields of its JSON and as lines for a terminal."""

from collections.abc import Mapping, Sequence
from textwrap import shorten
from typing import Any, Literal

import msgspec

from onefact.harness.report.tables import Points, Share, Table, aligned, percent
from onefact.harness.report.wording import chain_text, golds_text
from onefact.harness.scoring import Attempt, Step, Verdict

MOST_POINTS = 5
_EXAMPLES = 3
_ANSWER_WIDTH = 200
_VERDICTS = {
    "TRUST": "{audited} adds at most {most} points to a system that is always wrong in one of these ways.",
    "TRUST_FOR_PLACES": "{audited} forgives only a place inside the right one: {kinds}. "
    "Trust it, unless your questions ask for the larger place and no other.",
    "AT_ODDS_WITH_PEOPLE": "its scores lie over {most} points from people's. Do not trust them here.",
    "TOO_LAX": "{audited} adds over {most} points to a system that is always wrong by: {kinds}. "
    "Do not trust a figure that rests on it.",
}
_WITHOUT_THE_RULE = {
    (True, True): "passed, and the pass depends on the rule",
    (True, False): "passed, and would have without the rule",
    (False, False): "failed, rule or no rule",
    (None, False): "has no bar",
}


class Example(msgspec.Struct, frozen=True, kw_only=True):
    question: str
    answer: str
    golds: tuple[str, ...]
    chain: tuple[Step, ...]


class Tally(msgspec.Struct, frozen=True, kw_only=True):
    """How many of some attempts the judge got wrong."""

    count: int
    of: int
    examples: list[Example]


class ControlTally(Tally, frozen=True, kw_only=True):
    """The wrong answers of one kind that the judge accepts."""

    added: int
    """Those among them that the baseline rejects."""
    points: float
    """What that adds to the score of a system that is always wrong in this way, out of 100."""


class SystemShares(msgspec.Struct, frozen=True, kw_only=True):
    """How many of one system's answers, or one slice's, each side calls right."""

    verdicts: int
    by_people: float
    by_judge: float
    kappa: float | None


class Agreement(msgspec.Struct, frozen=True, kw_only=True):
    verdicts: int
    kappa: float | None
    false_accepts: Tally
    """Of the answers that people called wrong."""
    false_rejects: Tally
    """Of those that they called right."""
    overruled_wrongly: Tally | None
    """Of the verdicts that the rule changed."""
    not_adjudicable: int
    kappa_interval: tuple[float, float] | None
    accuracy: float
    precision: float | None
    """Of the answers that the judge accepts, the share that people do."""
    recall: float | None
    systems: dict[str, SystemShares]
    """Best first, by people's verdicts."""
    same_ranking: bool | None
    """Whether the judge puts every two systems that people tell apart in their order."""
    slices: dict[str, SystemShares]

    @property
    def points_off(self) -> float:
        """The widest gap between the judge's score and people's, over all answers or one system's."""
        overall = (self.false_accepts.count - self.false_rejects.count) / self.verdicts
        gaps = [overall, *(own.by_judge - own.by_people for own in self.systems.values())]
        return 100 * max(map(abs, gaps))


class Dependence(msgspec.Struct, frozen=True, kw_only=True):
    system: str
    passed: bool | None
    answered: int
    right: dict[str, int]
    passes_without_rule: dict[str, bool]
    """By each scorer alone."""
    depends_on_rule: bool


class RuleReport(msgspec.Struct, frozen=True, kw_only=True):
    judge: str
    audited: str | None = None
    """The rule if there is one, and else the scorer."""
    baseline: str | None = None
    """What it is set against: a rule against its scorer, and a scorer against exact match."""
    verdict: Literal["TRUST", "TRUST_FOR_PLACES", "TOO_LAX", "AT_ODDS_WITH_PEOPLE"] | None = None
    lets_through: tuple[str, ...] = ()
    """The kinds of wrong answer to which it adds over `MOST_POINTS`."""
    agreement: Agreement | None = None
    controls: dict[str, ControlTally] | None = None
    dependence: list[Dependence] | None = None
    notes: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        """The report as `onefact audit rule --json` prints it."""
        return dict(msgspec.to_builtins(self))


def tally(mistakes: Sequence[tuple[Attempt, Verdict]], of: int) -> Tally:
    # Short examples are the easiest to take in.
    shortest = sorted(mistakes, key=lambda mistake: len(mistake[0].question) + len(mistake[0].answer))
    examples = [
        Example(question=attempt.question, answer=attempt.answer, golds=attempt.golds, chain=verdict.chain)
        for attempt, verdict in shortest[:_EXAMPLES]
    ]
    return Tally(count=len(mistakes), of=of, examples=examples)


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
    interval = agreement.kappa_interval and " (95% interval {:.3f} to {:.3f})".format(
        *agreement.kappa_interval
    )
    return f"{agreement.kappa:.3f}{interval or ''}"


def _share_lines(title: str, shares: dict[str, SystemShares]) -> list[str]:
    rows = [
        (name, s.verdicts, Share(s.by_people), Share(s.by_judge), Points(s.by_judge - s.by_people), s.kappa)
        for name, s in shares.items()
    ]
    columns = (title, "Verdicts", "Right by people", "By the judge", "Points", "Kappa")
    return ["", *Table(columns, rows).lines()] if rows else []


def _dependence_lines(dependence: Dependence) -> list[str]:
    verdict = _WITHOUT_THE_RULE[dependence.passed, dependence.depends_on_rule]
    outcomes = {**dependence.passes_without_rule, "judged": dependence.passed}
    words = {True: "passes", False: "fails", None: ""}
    counts = {judge: f"{right:,} of {dependence.answered:,}" for judge, right in dependence.right.items()}
    rows = [(judge, count, words[outcomes.get(judge)]) for judge, count in counts.items()]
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
