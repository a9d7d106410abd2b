"""Question sets, scorers, the judging rule, and sealed runs."""

from typing import TYPE_CHECKING

from onefact.support.lazy import lazy_exports

__all__ = [
    "Attempt",
    "Node",
    "QuestionSet",
    "SealBroken",
    "Setup",
    "Step",
    "Verdict",
    "adjudicate_v1",
    "calibrate",
    "equivalent_v1",
    "equivalent_v2",
    "evaluate",
    "evaluate_all",
    "lenient",
    "run",
    "seal",
    "triviaqa",
    "verify",
]

if TYPE_CHECKING:
    from onefact.harness.evaluation.calibration import calibrate
    from onefact.harness.evaluation.setup import Setup
    from onefact.harness.evaluation.unsealed import evaluate, evaluate_all
    from onefact.harness.questions import QuestionSet
    from onefact.harness.scoring import Attempt, Node, Step, Verdict
    from onefact.harness.scoring.adjudicate_v1 import adjudicate_v1
    from onefact.harness.scoring.equivalent_v1 import equivalent_v1
    from onefact.harness.scoring.equivalent_v2 import equivalent_v2
    from onefact.harness.scoring.lenient import lenient
    from onefact.harness.scoring.triviaqa import triviaqa
    from onefact.harness.sealing.run import run
    from onefact.harness.sealing.seal import seal
    from onefact.harness.sealing.verify import verify
    from onefact.support.errors import SealBroken
else:
    # Importing an auditor passes through this package, and must not load the reader.
    __getattr__ = lazy_exports(
        __name__,
        {
            "documents": ["SealBroken"],
            "evaluation.calibration": ["calibrate"],
            "evaluation.setup": ["Setup"],
            "evaluation.unsealed": ["evaluate", "evaluate_all"],
            "questions": ["QuestionSet"],
            "scoring": ["Attempt", "Node", "Step", "Verdict"],
            "scoring.adjudicate_v1": ["adjudicate_v1"],
            "scoring.equivalent_v1": ["equivalent_v1"],
            "scoring.equivalent_v2": ["equivalent_v2"],
            "scoring.lenient": ["lenient"],
            "scoring.triviaqa": ["triviaqa"],
            "sealing.run": ["run"],
            "sealing.seal": ["seal"],
            "sealing.verify": ["verify"],
        },
    )
