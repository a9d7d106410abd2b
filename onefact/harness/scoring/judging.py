"""Chooses a scorer and a rule by name, and applies them."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from onefact.harness.digests import digest, file_digest, file_digests
from onefact.harness.scoring.adjudicate_v1 import adjudicate_v1
from onefact.harness.scoring.attempt import Attempt, Judge, Verdict
from onefact.harness.scoring.equivalent_v1 import equivalent_v1
from onefact.harness.scoring.equivalent_v2 import equivalent_v2
from onefact.harness.scoring.lenient import lenient
from onefact.harness.scoring.triviaqa import triviaqa
from onefact.harness.user_code import load_callable, user_failures
from onefact.support.errors import InputError

DEFAULT_SCORER, DEFAULT_RULE, NO_RULE = "equivalent_v2", "adjudicate_v1", "none"
STANDARD_SCORERS: Mapping[str, Judge] = {"triviaqa": triviaqa, "lenient": lenient}
BUILT_IN = {
    judge.__name__: judge for judge in (equivalent_v2, equivalent_v1, lenient, triviaqa, adjudicate_v1)
}


class JudgeFailed(InputError):
    """A user's scorer or rule gave no verdict. In a sealed run that is an outage."""


@dataclass(frozen=True, slots=True)
class NamedJudge:
    name: str
    function: Judge
    digest: str

    def __call__(self, attempt: Attempt) -> Verdict:
        with user_failures(JudgeFailed, self.name):
            verdict: object = self.function(attempt)
        if isinstance(verdict, Verdict):
            return verdict
        # A score of 0.3 or the string "no" would be truthy.
        if verdict not in (True, False):
            raise JudgeFailed(
                f"{self.name} returned {verdict!r:.40}. It must return True, False or a Verdict."
            )
        return Verdict(right=bool(verdict))


def load_judge(name: str) -> NamedJudge:
    if name in BUILT_IN:
        source = Path(__file__).with_name(name)
        if source.is_dir():  # each version of `equivalent` builds on the first
            files = file_digests(source.parent, [source, source.with_name("equivalent_v1")])
            return NamedJudge(name, BUILT_IN[name], digest(files))
        return NamedJudge(name, BUILT_IN[name], file_digest(source.with_suffix(".py")))
    if ":" not in name:
        raise InputError(
            f"No scorer or rule is named {name!r}. Use {', '.join(BUILT_IN)} or module:callable."
        )
    function, files = load_callable(name)
    return NamedJudge(name, function, digest(files))


class Judging:
    """A scorer, and a rule that may turn its wrong answers right."""

    def __init__(self, scorer: str = DEFAULT_SCORER, rule: str = DEFAULT_RULE) -> None:
        self.scorer = load_judge(scorer)
        self.rule = None if rule == NO_RULE else load_judge(rule)

    @property
    def name(self) -> str:
        return f"{self.scorer.name} + {self.rule.name}" if self.rule else self.scorer.name

    @property
    def hashes(self) -> dict[str, str]:
        return {"scorer": self.scorer.digest} | ({"rule": self.rule.digest} if self.rule else {})

    @property
    def is_users(self) -> bool:
        """Whether a user's function takes part, which may call a model."""
        return any(judge.name not in BUILT_IN for judge in (self.scorer, self.rule) if judge)

    @property
    def reads_replies(self) -> bool:
        """Whether the scorer finds the answer within a reply, and tells a refusal from one."""
        return self.scorer.function is equivalent_v2

    def __call__(self, attempt: Attempt) -> tuple[bool, Verdict]:
        """The scorer's verdict, and the final one."""
        scored = self.scorer(attempt)
        return scored.right, scored if scored or self.rule is None else self.rule(attempt)
