"""The scorers and the judging rule."""

from onefact.harness.scoring.attempt import Attempt, Node, Step, Verdict
from onefact.harness.scoring.judging import DEFAULT_RULE, DEFAULT_SCORER, NO_RULE, Judging

__all__ = ["DEFAULT_RULE", "DEFAULT_SCORER", "NO_RULE", "Attempt", "Judging", "Node", "Step", "Verdict"]
