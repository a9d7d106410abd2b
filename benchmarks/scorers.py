"""Measures each judge against people's verdicts, and on answers made to be wrong."""

import argparse
from pathlib import Path

from benchmarks import common
from onefact.harness import Attempt, QuestionSet
from onefact.harness.audit import audit_rule
from onefact.harness.scoring.judging import BUILT_IN
from onefact.support.tables import Column

JUDGES = {
    "triviaqa": {"scorer": "triviaqa"},
    "lenient": {"scorer": "lenient"},
    "equivalent_v1": {"scorer": "equivalent_v1"},
    "equivalent_v2": {"scorer": "equivalent_v2"},
    "with adjudicate_v1": {"scorer": "equivalent_v2", "rule": "adjudicate_v1"},
}
VERDICTS = ("judgments-evouna-nq", "judgments-evouna")
SHORT_ANSWERS = "fid"


def agreement_column(name: str, judge: dict[str, str], store: Path) -> dict[str, str]:
    path = common.shared(f"questions/{name}.jsonl.gz")
    rows = QuestionSet(path).with_columns([Column("prediction")])
    attempts = [Attempt(question=q.text, answer=row.text("prediction"), golds=q.golds) for q, row in rows]
    with common.timed() as cost:
        list(map(BUILT_IN[judge["scorer"]], attempts))
    found = audit_rule(path, store=store, **judge).agreement
    low, high = found.kappa_interval
    gap = max(abs(system.by_judge - system.by_people) for system in found.systems.values())
    return {
        f"{name}: kappa": f"{found.kappa:.3f} ({low:.3f} to {high:.3f})",
        f"  {name}: kappa on short answers": f"{found.systems[SHORT_ANSWERS].kappa:.3f}",
        f"  false accepts, of {found.false_accepts.of:,}": f"{found.false_accepts.count:,}",
        f"  false rejects, of {found.false_rejects.of:,}": f"{found.false_rejects.count:,}",
        f"  {name}: largest gap for a system, in points": f"{gap * 100:.1f}",
        f"  {name}: ranks the systems as people do": "yes" if found.same_ranking else "no",
        f"  {name}: answers scored a CPU second": f"{len(attempts) / cost.cpu:,.0f}",
    }


def controls_column(judge: dict[str, str], store: Path) -> dict[str, str]:
    report = audit_rule(common.development_set("triviaqa-dev"), store=store, **judge)
    counts = {f"accepted: {name}, of {own.of:,}": f"{own.count:,}" for name, own in report.controls.items()}
    return counts | {"verdict": report.verdict}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    columns = []
    with common.extract_store(parser.parse_args().store) as store:
        for judge in JUDGES.values():
            column = {k: v for name in VERDICTS for k, v in agreement_column(name, judge, store).items()}
            columns.append(column | controls_column(judge, store))
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    common.print_table(f"Judges against people and controls. {common.EXTRACT_NOTE}", ["", *JUDGES], rows)


if __name__ == "__main__":
    main()
