"""A finished run as reports show it: as sealed or judged again, whole or in slices."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from onefact.harness.digests import digest
from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.evaluation.setup import open_source
from onefact.harness.questions import Question
from onefact.harness.questions.question_set import labels_of, positions_by_label
from onefact.harness.scoring import NO_RULE, Judging
from onefact.harness.sealing.formats import Verified, outcome_of
from onefact.harness.sealing.inputs import Finder, kept, sealed_questions
from onefact.harness.sealing.manifest import Manifest
from onefact.harness.sealing.peoples_verdicts import PEOPLE, with_peoples_verdicts
from onefact.harness.sealing.verify import verify
from onefact.support.errors import InputError
from onefact.support.tables import AnyPath


@dataclass(frozen=True, kw_only=True)
class RunView:
    """How to look at a run. The questions and store need naming only if they have moved."""

    questions: AnyPath | None = None
    store: AnyPath | None = None
    scorer: str | None = None
    rule: str | None = None
    verdicts: AnyPath | None = None
    by: str | None = None

    def of(self, name: str, manifests: Path) -> Verified:
        if self.verdicts and (self.scorer or self.rule):
            raise InputError("--verdicts takes the place of a scorer and a rule. Leave those out.")
        run = verify(name, manifests=manifests, questions=self.questions, store=self.store)
        if not (self.by or self.scorer or self.rule or self.verdicts):
            return run
        if run.result is None:
            raise InputError(f"{name} has no result yet. First: onefact run {name}")
        if self.verdicts:
            rows, notes = with_peoples_verdicts(run.rows, Path(self.verdicts))
            hashes = {"scorer": digest([[row.marks and row.right for row in own] for own in rows.values()])}
            run = _judged_again(run, rows, {"scorer": PEOPLE, "rule": NO_RULE}, hashes, notes)
        if not (self.by or self.scorer or self.rule):
            return run
        manifest = Manifest(manifests, name)
        location = Finder(manifest).questions(self.questions)
        questions = sealed_questions(manifest, location)
        if self.scorer or self.rule:
            run = self._by_other_judges(run, manifest, questions)
        if self.by:
            labels = labels_of(manifest.seal.question_set.question_set(location), self.by)
            run = replace(run, slices=positions_by_label(kept(manifest, labels)))
        return run

    def _by_other_judges(self, run: Verified, manifest: Manifest, questions: Sequence[Question]) -> Verified:
        seal = run.seal
        names = {"scorer": self.scorer or seal.scorer, "rule": self.rule or seal.rule}
        for role, name in names.items():
            # As in `verify`, no code runs on the word of a manifest alone.
            if ":" in name and not getattr(self, role):
                raise InputError(f"{seal.name} has a {role} of its own. Give --{role} {name}, or another.")
        judging, store = Judging(**names), self.store
        if seal.store and store is None:
            with suppress(InputError):
                store = Finder(manifest).file("store", None)
        with open_source(store, starter="starter" in seal.hashes) as source:
            if seal.store and (source is None or source.info.fingerprint != seal.hashes["store"]):
                raise InputError(f"Cannot find the store that {seal.name} sealed. Give it with --store.")
            rows = {}
            for system, sealed in run.rows.items():
                again = judge_batch(list(zip(questions, sealed, strict=True)), judging, source)
                rows[system] = [
                    structs.replace(new, by_core=old.by_core) for new, old in zip(again, sealed, strict=True)
                ]
        notes = (
            ["The endpoint was not read again, so the rule had no facts."]
            if seal.endpoint and judging.rule
            else []
        )
        return _judged_again(run, rows, names, judging.hashes, notes)


def _judged_again(
    run: Verified,
    rows: dict[str, list[JudgedRow]],
    names: dict[str, str],
    hashes: dict[str, str],
    notes: list[str],
) -> Verified:
    assert run.result
    others = {name: value for name, value in run.seal.hashes.items() if name != "rule"}
    seal = structs.replace(run.seal, **names, hashes=others | hashes)
    outcomes = {s: outcome_of(seal, run.result.seal, s, own, judged_again=True) for s, own in rows.items()}
    result = structs.replace(run.result, outcomes=outcomes)
    return replace(run, seal=seal, result=result, rows=rows, notes=notes, judged_again=True)
