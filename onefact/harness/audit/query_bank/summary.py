"""The report as lines for a terminal."""

from onefact.harness.audit.query_bank.report import QueryBankReport

_WARNINGS_SHOWN, _PAIRS_SHOWN = 25, 10


def summary(report: QueryBankReport) -> str:
    roles = ", ".join(f"{role} {count:,}" for role, count in report.roles.items())
    lines = [
        f"{report.status}: {report.accepted_count:,} of {report.input_count:,} queries accepted ({roles}); "
        f"{report.excluded_count:,} excluded."
    ]
    if (decisions := report.decisions).rulings:
        lines.append(
            f"Rulings: {decisions.rulings:,}. Against the rule, {decisions.rule_duplicate_ruled_distinct:,} "
            f"ruled distinct and {decisions.rule_distinct_ruled_duplicate:,} ruled duplicate."
        )
    lines += (f"warning {warning.code}: {warning.message}" for warning in report.warnings[:_WARNINGS_SHOWN])
    if hidden := report.warnings[_WARNINGS_SHOWN:]:
        codes = ", ".join(dict.fromkeys(warning.code for warning in hidden))
        lines.append(f"query_report.json has {len(hidden):,} more: {codes}.")
    near = [exclusion for exclusion in report.exclusions if exclusion.adds or exclusion.lacks]
    for exclusion in near[:_PAIRS_SHOWN]:
        changes = (("adds", exclusion.adds), ("lacks", exclusion.lacks))
        difference = " and ".join(f"{verb} {words!r}" for verb, words in changes if words)
        lines.append(f"{exclusion.query_id!r} is near {exclusion.detail!r}, but {difference}.")
    if near[_PAIRS_SHOWN:]:
        lines.append("duplicate_pairs.csv has the words in which every other pair differs.")
    return "\n".join(lines)
