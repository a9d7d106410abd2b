"""A scorer for answers as systems really give them. Frozen: a change of any verdict needs a new name."""

from onefact.harness.scoring.equivalent_v1.matching import equivalent_v1

__all__ = ["equivalent_v1"]
