"""The vocabulary that every bank shares, and the error for files that break it."""

from collections.abc import Sequence

from onefact.support.errors import InputError

FORMAT_VERSION = 1
STRATA = ("intent_stratum", "entity_class", "locale", "provenance", "split")
REQUIRED_COLUMNS = ("query_id", "query_text", *STRATA, "is_synthetic")
OPTIONAL_COLUMNS = ("role", "variant_group", "answer")
PROVENANCES = ("naturalistic", "transformed", "synthetic")
ROLES = ("target", "counterfactual", "negative_control")


def refuse_violations(problems: Sequence[str]) -> None:
    if problems:
        count = "1 contract violation" if len(problems) == 1 else f"{len(problems):,} contract violations"
        raise InputError("\n  ".join([f"{count}; nothing was written.", *problems]))


def choices(values: Sequence[str]) -> str:
    shown = ", ".join(map(repr, values[:10])) or "none"
    return shown + (f" and {len(values) - 10:,} more" if len(values) > 10 else "")
