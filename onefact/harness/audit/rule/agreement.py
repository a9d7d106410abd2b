"""Sets a judge's verdicts beside people's."""

from collections.abc import Sequence

from onefact.harness.audit.rule.report import Agreement, tally
from onefact.harness.questions import Question
from onefact.harness.scoring import Attempt, Judging
from onefact.harness.scoring.facts import fetch_nodes, link_unique
from onefact.sources import Source
from onefact.support.errors import InputError
from onefact.support.statistics import cohens_kappa
from onefact.support.tables import Column, Row

COLUMNS = (
    Column("prediction", ("predicted_answer",)),
    Column("correct", ("verdict", "is_correct")),
    Column("answer_id"),
)
_VERDICTS = dict.fromkeys(("true", "1", "1.0", "yes", "right", "correct"), True) | dict.fromkeys(
    ("false", "0", "0.0", "no", "wrong", "incorrect"), False
)


def measure_agreement(
    rows: Sequence[tuple[Question, Row]], judging: Judging, source: Source | None
) -> Agreement:
    people = [_verdict(question, row) for question, row in rows]
    linked = link_unique(source, {row.text("prediction") for _, row in rows if not row.text("answer_id")})
    items = [row.text("answer_id") or linked.get(row.text("prediction")) for _, row in rows]
    nodes = fetch_nodes(source, set(filter(None, items)))
    false_accepts, false_rejects, overruled_wrongly, pairs = [], [], [], []
    overruled = not_adjudicable = 0
    for (question, row), item, right in zip(rows, items, people, strict=True):
        attempt = Attempt(
            question=question.text,
            answer=row.text("prediction"),
            golds=question.golds,
            answer_id=item,
            nodes=nodes,
        )
        scored, verdict = judging(attempt)
        pairs.append((right, verdict.right))
        overruled += verdict.right != scored
        not_adjudicable += judging.rule is not None and not verdict and item not in nodes
        if right and not verdict:
            false_rejects.append((attempt, verdict))
        elif verdict and not right:
            false_accepts.append((attempt, verdict))
            if not scored:
                overruled_wrongly.append((attempt, verdict))
    return Agreement(
        verdicts=len(rows),
        kappa=cohens_kappa(pairs),
        false_accepts=tally(false_accepts, people.count(False)),
        false_rejects=tally(false_rejects, people.count(True)),
        overruled_wrongly=tally(overruled_wrongly, overruled) if judging.rule else None,
        not_adjudicable=not_adjudicable,
    )


def _verdict(question: Question, row: Row) -> bool:
    if "prediction" not in row.values or not question.golds:
        raise InputError(f"{row.where}: a verdict needs the `prediction` and the gold `answers`. Add them.")
    if (verdict := _VERDICTS.get(row.text("correct").lower())) is None:
        raise InputError(
            f"{row.where}: the verdict {row.text('correct')!r:.40} is unknown. Write true or false."
        )
    return verdict
