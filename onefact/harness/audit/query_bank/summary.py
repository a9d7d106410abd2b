"""The report as lines for a terminal."""

from onefact.harness.audit.query_bank.report import QueryBankReport

_WARNINGS_SHOWN = 25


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
    return "\n".join(lines)
