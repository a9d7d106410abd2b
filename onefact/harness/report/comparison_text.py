"""A comparison as a table, and as lines for a terminal."""

from onefact.harness.report.comparison import Comparison, Difference, Gap
from onefact.harness.report.run_text import RUN_COLUMNS
from onefact.harness.report.tables import Cell, Points, Table
from onefact.harness.report.terminal import aligned, table_text
from onefact.harness.report.wording import points

_EXAMPLES = 3
_EXAMPLE_WIDTH = 60


def comparison_table(comparison: Comparison) -> Table:
    first, second = comparison.names
    standing = "judged again, not sealed" if "unsealed" in comparison.signatures[0].split("|") else None
    records: list[dict[str, Cell]] = []
    for label, contrast in [
        ("all" if comparison.slices else None, comparison.whole),
        *comparison.slices.items(),
    ]:
        record: dict[str, Cell] = {"First": first, "Second": second, "Slice": label}
        record |= {"Questions": contrast.questions, "Gained": contrast.gained, "Lost": contrast.lost}
        for name, gap in contrast.differences.items():
            numbers = [Points(number) for number in (gap.difference, *gap.interval)] if gap else [None] * 3
            record |= zip((f"{name.title()} {part}" for part in ("gap", "low", "high")), numbers, strict=True)
        records.append(record | {"p": contrast.p_value, "Standing": standing})
    return Table.of(records)


def comparison_text(comparison: Comparison, *, everything: bool = False) -> list[str]:
    groups = {"Gained": comparison.gained, "Lost": comparison.lost, "Changed": comparison.changed}
    counts = ", ".join(f"{title.lower()} {len(group):,}" for title, group in groups.items())
    lines = [
        *aligned([RUN_COLUMNS, *(list(run.values()) for run in comparison.runs)]),
        "",
        *comparison.signatures,
        "",
        "The second less the first, in points, with 95% intervals",
        *aligned([(name.title(), gap_text(gap)) for name, gap in comparison.differences.items()], "  "),
        "",
        f"The second {counts}. McNemar's exact test gives p = {comparison.p_value:.3g}.",
        *comparison.notes,
    ]
    if comparison.slices:
        rows: list[tuple[Cell, ...]] = [
            (label, c.questions, c.gained, c.lost, *map(gap_text, c.differences.values()), c.p_value)
            for label, c in comparison.slices.items()
        ]
        lines += [
            "",
            *table_text(
                Table(
                    ("Slice", "Questions", "Gained", "Lost", *map(str.title, comparison.differences), "p"),
                    rows,
                )
            ),
        ]
    for title, group in groups.items():
        shown = (
            [(d.id, d.before, "→", d.after) for d in group]
            if everything
            else list(map(_brief, group[:_EXAMPLES]))
        )
        if shown:
            more = f", {len(shown)} of {len(group):,} (see --all)" if len(shown) < len(group) else ""
            lines += ["", title + more, *aligned(shown, "  ")]
    return lines


def gap_text(gap: Gap | None) -> str:
    return (
        f"{points(gap.difference)} ({points(gap.interval[0])} to {points(gap.interval[1])})" if gap else "n/a"
    )


def _brief(difference: Difference) -> tuple[str, str, str, str]:
    # The verdict is at the end.
    before, after = (
        text
        if len(text) <= _EXAMPLE_WIDTH
        else f"{text[: _EXAMPLE_WIDTH // 2]}…{text[-_EXAMPLE_WIDTH // 2 :]}"
        for text in (difference.before, difference.after)
    )
    return difference.id, before, "→", after
