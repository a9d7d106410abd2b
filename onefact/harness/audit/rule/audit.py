"""Chooses the kind of audit from what it is given."""

from collections.abc import Sequence
from pathlib import Path

from onefact.harness.audit.rule.agreement import COLUMNS, measure_agreement
from onefact.harness.audit.rule.controls import CONTROLS
from onefact.harness.audit.rule.report import Dependence, RuleReport, tally
from onefact.harness.evaluation.figures import JUDGED
from onefact.harness.evaluation.setup import StrPath, open_source
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.questions.fields import columns_named
from onefact.harness.scoring import DEFAULT_RULE, DEFAULT_SCORER, NO_RULE, Judging
from onefact.harness.sealing.verify import verify
from onefact.sources import Source
from onefact.sources.memory import MemorySource
from onefact.support.errors import InputError

_HERE = Path(__file__).parent
_BY_NEEDS_VERDICTS = "--by slices the agreement with people. Give a file with `prediction` and `correct`."


def audit_rule(
    questions: QuestionSet | StrPath | None = None,
    *,
    scorer: str | None = None,
    rule: str | None = None,
    store: StrPath | None = None,
    run: str | None = None,
    manifests: StrPath = "manifests",
    by: str | None = None,
) -> RuleReport:
    """Audit a scorer alone, or a rule on top of a scorer. With neither, `lenient` plus `adjudicate_v1`.

    Args:
        questions: Rows with `prediction` and `correct` give agreement with people. Other questions, or a few
            built-in ones, give negative controls.
        store: The facts that the rule consults.
        run: Instead, say whether this sealed run's pass depends on its rule.
        by: A column by which to slice the agreement with people.
    """
    if by and questions is None:
        raise InputError(_BY_NEEDS_VERDICTS)
    if run is not None:
        if questions or scorer or rule:
            raise InputError(
                "--run audits the run's own scorer and rule. Leave out the file, --scorer and --rule."
            )
        return _audit_run(run, manifests)
    judging = Judging(scorer or DEFAULT_SCORER, rule or (NO_RULE if scorer else DEFAULT_RULE))
    if questions is None:
        return _run_controls([], judging, None)
    question_set = questions if isinstance(questions, QuestionSet) else QuestionSet(questions)
    rows = list(question_set.with_columns([*COLUMNS, *(columns_named(by) if by else [])]))
    if not rows:
        raise InputError(f"{question_set.name} gives no rows. Is it the right file?")
    with open_source(store) as source:
        if any("correct" in row.values for _, row in rows):
            notes = (
                ("The rule had no facts to consult. Give it some with --store.",)
                if judging.rule and not source
                else ()
            )
            return RuleReport(
                judge=judging.name, agreement=measure_agreement(rows, judging, source, by), notes=notes
            )
        if by:
            raise InputError(_BY_NEEDS_VERDICTS)
        if not (usable := [question for question, _ in rows if question.golds]):
            raise InputError(
                f"{question_set.name} has no answers in words. Name their column with --answer-column."
            )
        return _run_controls(usable, judging, source)


def _run_controls(questions: Sequence[Question], judging: Judging, source: Source | None) -> RuleReport:
    examples = QuestionSet(_HERE / "example_questions.csv").load()
    example_facts = MemorySource.from_text((_HERE / "example_facts.toml").read_text(encoding="utf-8"))
    controls, borrowed = {}, []
    for name, control in CONTROLS.items():
        if not (attempts := list(control(questions, source))):
            attempts = list(control(examples, example_facts))
            borrowed.append(name)
        judged = [(attempt, judging(attempt)[1]) for attempt in attempts]
        controls[name] = tally([(attempt, verdict) for attempt, verdict in judged if verdict], len(attempts))
    note = (
        f"A few built-in examples stand in for: {', '.join(borrowed)}. Your questions and --store give more."
    )
    return RuleReport(judge=judging.name, controls=controls, notes=(note,) if borrowed else ())


def _audit_run(name: str, manifests: StrPath) -> RuleReport:
    run = verify(name, manifests=manifests)
    seal = run.seal
    if run.result is None:
        raise InputError(f"{name} has no result yet. First: onefact run {name}")
    dependence = []
    for system, outcome in run.result.outcomes.items():
        figures = outcome.figures
        alone = {judge: figures.reaches(seal.bar, judge) for judge in figures.right if judge != JUDGED}
        dependence.append(
            Dependence(
                system=f"{name}/{system}",
                passed=outcome.passed,
                answered=figures.scored,
                right=figures.right,
                passes_without_rule=alone,
                depends_on_rule=outcome.passed and not alone[seal.scorer],
            )
        )
    return RuleReport(judge=seal.judge, dependence=dependence, notes=(f"{name} is {seal.standing}.",))
