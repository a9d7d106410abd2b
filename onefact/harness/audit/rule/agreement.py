"""Sets a judge's verdicts beside people's."""

from collections.abc import Iterable, Sequence
from itertools import combinations

from more_itertools import map_reduce

from onefact.harness.audit.rule.report import Agreement, SystemShares, tally
from onefact.harness.questions import Question
from onefact.harness.questions.question_set import labels_in, positions_by_label
from onefact.harness.scoring import Judging
from onefact.harness.scoring.facts import JudgeFacts
from onefact.harness.sealing.review import VERDICT, verdict_in
from onefact.sources import Source
from onefact.support.errors import InputError
from onefact.support.statistics import cohens_kappa, kappa_interval
from onefact.support.tables import Column, Row

COLUMNS = (
    Column("prediction", ("predicted_answer",)),
    VERDICT,
    Column("answer_id"),
    Column("system", ("model",)),
)


def measure_agreement(
    rows: Sequence[tuple[Question, Row]], judging: Judging, source: Source | None, by: str | None
) -> Agreement:
    people = [_verdict(question, row) for question, row in rows]
    said, ids = ([row.text(name) for _, row in rows] for name in ("prediction", "answer_id"))
    bare = [text for text, item in zip(said, ids, strict=True) if not item]
    facts = JudgeFacts(source, judging, bare, filter(None, ids), (gold for q, _ in rows for gold in q.golds))
    attempts = [
        facts.attempt(question.text, text, question.golds, item or facts.linked.get(text))
        for (question, _), text, item in zip(rows, said, ids, strict=True)
    ]
    judged = [(attempt, *judging(attempt), right) for attempt, right in zip(attempts, people, strict=True)]
    pairs = [(right, verdict.right) for _, _, verdict, right in judged]
    false_accepts = [(attempt, verdict) for attempt, _, verdict, right in judged if verdict and not right]
    false_rejects = [(attempt, verdict) for attempt, _, verdict, right in judged if right and not verdict]
    overruled = [(a, verdict, right) for a, scored, verdict, right in judged if verdict and not scored]
    wrongly = tally([(a, verdict) for a, verdict, right in overruled if not right], len(overruled))
    unplaced = sum(not verdict and a.answer_id not in a.nodes for a, _, verdict, _ in judged)
    by_question = map_reduce(range(len(rows)), lambda at: attempts[at].question, pairs.__getitem__)
    systems = _shares(pairs, ([row.text("system")] if row.text("system") else [] for _, row in rows))
    both, accepted = pairs.count((True, True)), pairs.count((True, True)) + len(false_accepts)
    return Agreement(
        verdicts=len(rows),
        kappa=cohens_kappa(pairs),
        false_accepts=tally(false_accepts, people.count(False)),
        false_rejects=tally(false_rejects, people.count(True)),
        overruled_wrongly=wrongly if judging.rule else None,
        not_adjudicable=unplaced if judging.rule else 0,
        kappa_interval=kappa_interval(by_question.values()),
        accuracy=1 - (len(false_accepts) + len(false_rejects)) / len(rows),
        precision=both / accepted if accepted else None,
        recall=both / sum(people) if any(people) else None,
        systems=systems,
        same_ranking=_is_same_ranking(list(systems.values())) if len(systems) > 1 else None,
        slices=_shares(pairs, (labels_in(row, by) for _, row in rows)) if by else {},
    )


def _shares(pairs: Sequence[tuple[bool, bool]], labels: Iterable[Sequence[str]]) -> dict[str, SystemShares]:
    shares = {}
    for label, positions in positions_by_label(labels).items():
        own = [pairs[at] for at in positions]
        people, judge = (sum(side) / len(own) for side in zip(*own, strict=True))
        shares[label] = SystemShares(
            verdicts=len(own), by_people=people, by_judge=judge, kappa=cohens_kappa(own)
        )
    return dict(sorted(shares.items(), key=lambda entry: -entry[1].by_people))


def _is_same_ranking(best_first: Sequence[SystemShares]) -> bool:
    return all(a.by_judge > b.by_judge for a, b in combinations(best_first, 2) if a.by_people > b.by_people)


def _verdict(question: Question, row: Row) -> bool:
    if "prediction" not in row.values or not question.golds:
        raise InputError(f"{row.where}: a verdict needs the `prediction` and the gold `answers`. Add them.")
    return verdict_in(row)
