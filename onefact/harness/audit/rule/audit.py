"""Audits a judge on answers that are known to be wrong and on people's verdicts, or audits a run."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from onefact.harness.audit.rule.agreement import COLUMNS, measure_agreement
from onefact.harness.audit.rule.controls import CONTROLS, INSIDE_THE_GOLD, attempts_of
from onefact.harness.audit.rule.report import MOST_POINTS, ControlTally, Dependence, RuleReport, tally
from onefact.harness.evaluation.figures import JUDGED
from onefact.harness.evaluation.setup import open_source
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.questions.fields import columns_named
from onefact.harness.scoring import DEFAULT_RULE, DEFAULT_SCORER, NO_RULE, Attempt, Judging
from onefact.harness.scoring.triviaqa import triviaqa
from onefact.harness.sealing.verify import verify
from onefact.sources import Source
from onefact.sources.memory import MemorySource
from onefact.support.errors import InputError
from onefact.support.tables import AnyPath

_HERE = Path(__file__).parent


def audit_rule(
    questions: QuestionSet | AnyPath | None = None,
    *,
    scorer: str | None = None,
    rule: str | None = None,
    store: AnyPath | None = None,
    run: str | None = None,
    manifests: AnyPath = "manifests",
    by: str | None = None,
) -> RuleReport:
    """Audit a scorer alone, or a rule on top of a scorer. With neither, the default judge.

    Args:
        questions: These, or a few built-in ones, give the negative controls on which the verdict rests. Rows
            with `prediction` and `correct` also give the agreement with people.
        store: The facts that the rule consults.
        run: Instead, say whether this sealed run's pass depends on its rule.
        by: A column by which to slice the agreement with people.
    """
    if run is not None:
        if questions or scorer or rule or by:
            raise InputError(
                "--run audits the run's own judge. Leave out the file, --scorer, --rule and --by."
            )
        return _audit_run(run, manifests)
    judging = Judging(scorer or DEFAULT_SCORER, rule or (NO_RULE if scorer else DEFAULT_RULE))
    rows = []
    if questions is not None:
        question_set = questions if isinstance(questions, QuestionSet) else QuestionSet(questions)
        rows = list(question_set.with_columns([*COLUMNS, *(columns_named(by) if by else [])]))
        if not any(question.golds for question, _ in rows):
            raise InputError(
                f"{question_set.name} has no answers in words. Name their column with --answer-column."
            )
    has_verdicts = any("correct" in row.values for _, row in rows)
    if by and not has_verdicts:
        raise InputError(
            "--by slices the agreement with people. Give a file with `prediction` and `correct`."
        )
    usable = list({question.text: question for question, _ in rows if question.golds}.values())
    with open_source(store) as source:
        agreement = measure_agreement(rows, judging, source, by) if has_verdicts else None
        report = replace(_audit_on_controls(usable, judging, source), agreement=agreement)
    if agreement and report.verdict != "TOO_LAX" and agreement.points_off > MOST_POINTS:
        return replace(report, verdict="AT_ODDS_WITH_PEOPLE")
    return report


def _audit_on_controls(questions: Sequence[Question], judging: Judging, source: Source | None) -> RuleReport:
    examples = QuestionSet(_HERE / "example_questions.csv").load()
    example_facts = MemorySource.from_text((_HERE / "example_facts.toml").read_text(encoding="utf-8"))
    controls, borrowed = {}, []
    for name in CONTROLS:
        if not (attempts := attempts_of(name, questions, source, judging)):
            attempts = attempts_of(name, examples, example_facts, judging)
            borrowed.append(name)
        controls[name] = _control_tally(attempts, judging)
    # No scorer of text can tell namesakes apart.
    judged = [name for name in controls if judging.rule or name != "namesake"]
    kinds = tuple(name for name in judged if controls[name].points > MOST_POINTS)
    note = (
        f"A few built-in examples stand in for: {', '.join(borrowed)}. Your questions and --store give more."
    )
    return RuleReport(
        judge=judging.name,
        audited=(judging.rule or judging.scorer).name,
        baseline=judging.scorer.name if judging.rule else "exact match",
        verdict="TOO_LAX" if set(kinds) - {INSIDE_THE_GOLD} else "TRUST_FOR_PLACES" if kinds else "TRUST",
        lets_through=kinds,
        controls=controls,
        notes=(note,) if borrowed else (),
    )


def _control_tally(attempts: Sequence[Attempt], judging: Judging) -> ControlTally:
    judged = [(attempt, *judging(attempt)) for attempt in attempts]
    accepted = [(attempt, scored, verdict) for attempt, scored, verdict in judged if verdict]
    added = [(a, verdict) for a, scored, verdict in accepted if not (scored if judging.rule else triviaqa(a))]
    of, examples = len(attempts), tally(added, len(attempts)).examples
    points = round(100 * len(added) / of, 1)
    return ControlTally(count=len(accepted), of=of, examples=examples, added=len(added), points=points)


def _audit_run(name: str, manifests: AnyPath) -> RuleReport:
    run = verify(name, manifests=manifests)
    seal, dependence = run.seal, []
    if run.result is None:
        raise InputError(f"{name} has no result yet. First: onefact run {name}")
    for system, outcome in run.outcomes.items():
        figures, bar = outcome.figures, seal.bar_of(system)
        alone = {judge: figures.reaches(bar, judge) for judge in figures.right if bar and judge != JUDGED}
        dependence.append(
            Dependence(
                system=f"{name}/{system}",
                passed=outcome.passed,
                answered=figures.scored,
                right=figures.right,
                passes_without_rule=alone,
                depends_on_rule=bool(outcome.passed) and not alone[seal.scorer],
            )
        )
    return RuleReport(judge=seal.judge, dependence=dependence, notes=(f"{name} is {seal.standing}.",))
