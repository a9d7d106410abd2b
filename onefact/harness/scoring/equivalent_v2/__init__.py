"""A scorer for replies as language models give them. Frozen: a change of any verdict needs a new name."""

from onefact.harness.scoring.equivalent_v2.reply import committed_answer, is_refusal
from onefact.harness.scoring.equivalent_v2.scorer import equivalent_v2

__all__ = ["committed_answer", "equivalent_v2", "is_refusal"]
