"""Measures each scorer against people's verdicts, and on answers made to be wrong."""

import argparse
from pathlib import Path

from benchmarks import common
from onefact.harness.audit import audit_rule

JUDGES = {
    "triviaqa": {"scorer": "triviaqa"},
    "lenient": {"scorer": "lenient"},
    "with adjudicate_v1": {"scorer": "lenient", "rule": "adjudicate_v1"},
    "equivalent_v1": {"scorer": "equivalent_v1"},
}
VERDICTS = ("judgments-evouna-nq", "judgments-evouna")


def agreement_column(name: str, judge: dict[str, str], store: Path) -> dict[str, str]:
    found = audit_rule(common.shared(f"questions/{name}.jsonl.gz"), store=store, **judge).agreement
    low, high = found.kappa_interval
    gap = max(abs(system.by_judge - system.by_people) for system in found.systems.values())
    return {
        f"{name}: kappa": f"{found.kappa:.3f} ({low:.3f} to {high:.3f})",
        f"  false accepts, of {found.false_accepts.of:,}": f"{found.false_accepts.count:,}",
        f"  false rejects, of {found.false_rejects.of:,}": f"{found.false_rejects.count:,}",
        f"  {name}: largest gap for a system, in points": f"{gap * 100:.1f}",
        f"  {name}: ranks the systems as people do": "yes" if found.same_ranking else "no",
    }


def controls_column(judge: dict[str, str], store: Path) -> dict[str, str]:
    controls = audit_rule(common.development_set("triviaqa-dev"), store=store, **judge).controls
    return {f"accepted: {name}, of {tally.of:,}": f"{tally.count:,}" for name, tally in controls.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    common.add_store_option(parser)
    columns = []
    with common.extract_store(parser.parse_args().store) as store:
        for judge in JUDGES.values():
            with common.timed() as cost:
                column = {k: v for name in VERDICTS for k, v in agreement_column(name, judge, store).items()}
            columns.append(
                column | controls_column(judge, store) | {"CPU s for the verdicts": f"{cost.cpu:.1f}"}
            )
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    common.print_table(f"Scorers against people and controls. {common.EXTRACT_NOTE}", ["", *JUDGES], rows)


if __name__ == "__main__":
    main()
