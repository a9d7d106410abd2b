"""A finished run as reports show it: as sealed, or judged again by another judge or by people."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import structs

from onefact.harness.digests import digest, text_key
from onefact.harness.evaluation.marking import judge_batch
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.evaluation.setup import open_source
from onefact.harness.questions import Question
from onefact.harness.questions.fields import ID_NAMES, TRUTHS
from onefact.harness.questions.question_set import labels_of, positions_by_label
from onefact.harness.scoring import NO_RULE, Judging
from onefact.harness.sealing.formats import Verified, outcome_of
from onefact.harness.sealing.inputs import Finder, kept, sealed_questions
from onefact.harness.sealing.manifest import Manifest
from onefact.harness.sealing.verify import verify
from onefact.support import tables
from onefact.support.errors import InputError, some_of
from onefact.support.statistics import cohens_kappa
from onefact.support.tables import AnyPath

PEOPLE = "people"
VERDICT = tables.Column("correct", ("verdict", "is_correct"))

_VERDICTS = TRUTHS | {"right": True, "correct": True, "wrong": False, "incorrect": False}
_COLUMNS = (
    tables.Column(VERDICT.name, VERDICT.aliases, required=True),
    tables.Column("id", ID_NAMES),
    tables.Column("question"),
    tables.Column("system"),
    tables.Column("prediction", ("predicted_answer",)),
)


@dataclass(frozen=True, kw_only=True)
class RunView:
    """How to look at a run. The questions and store need naming only if they have moved."""

    questions: AnyPath | None = None
    store: AnyPath | None = None
    scorer: str | None = None
    rule: str | None = None
    verdicts: AnyPath | None = None
    encoding: str | None = None
    """That of the verdicts. The seal has that of its questions."""
    by: str | None = None

    def of(self, name: str, manifests: Path) -> Verified:
        if self.verdicts and (self.scorer or self.rule):
            raise InputError("--verdicts takes the place of a scorer and a rule. Leave those out.")
        if self.encoding and not self.verdicts:
            raise InputError("--encoding is that of --verdicts. Give that file too, or leave it out.")
        run = verify(name, manifests=manifests, questions=self.questions, store=self.store)
        if not (self.by or self.scorer or self.rule or self.verdicts):
            return run
        if run.result is None:
            raise InputError(f"{name} has no result yet. First: onefact run {name}")
        if self.verdicts:
            rows, notes = with_peoples_verdicts(run.rows, Path(self.verdicts), self.encoding)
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
                pairs = zip(again, sealed, strict=True)
                rows[system] = [structs.replace(new, by_core=old.by_core) for new, old in pairs]
        lacks_facts = seal.endpoint and judging.rule
        notes = ["The endpoint was not read again, so the rule had no facts."] if lacks_facts else []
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


def verdict_in(row: tables.Row) -> bool:
    if (verdict := _VERDICTS.get(row.text("correct").lower())) is None:
        raise InputError(
            f"{row.where}: the verdict {row.text('correct')!r:.40} is unknown. Write true or false."
        )
    return verdict


def with_peoples_verdicts(
    rows: Mapping[str, Sequence[JudgedRow]], path: Path, encoding: str | None
) -> tuple[dict[str, list[JudgedRow]], list[str]]:
    """Each system's rows, in which an answer with no verdict is unscored; and a note on each system."""
    lines: dict[str, list[tables.Row]] = {}
    for line in tables.read_table(path, _COLUMNS, encoding=encoding):
        if line.text("correct"):
            key = text_key(line.text("question")) if line.text("question") else f"id {line.identifier('id')}"
            lines.setdefault(key, []).append(line)
    known = {key for own in rows.values() for row in own for key in (row.key, f"id {row.id}")}
    strays = [f"line {line.line}" for key in lines if key not in known for line in lines[key]]
    judged = {}
    notes = [f"Verdicts that match no question: {len(strays):,} ({some_of(strays)})."] * bool(strays)
    for system, own in rows.items():
        verdicts = [(row, _verdict_on(row, system, lines, alone=len(rows) == 1)) for row in own]
        pairs = [(row.right, verdict) for row, verdict in verdicts if verdict is not None]
        judged[system] = [_with_verdict(row, verdict) for row, verdict in verdicts]
        scored = sum(row.marks is not None for row in own)
        kappa = "n/a" if (found := cohens_kappa(pairs)) is None else f"{found:.3f}"
        notes.append(
            f"{system}: people judged {len(pairs):,} of {scored:,} answers, "
            f"with a kappa of {kappa} against the sealed verdicts."
        )
    if not any(row.marks for own in judged.values() for row in own):
        raise InputError(
            f"No verdict in {path} is on an answer of the run. "
            f"Give each its `id` or `question`, and its `prediction` or its `system` ({', '.join(rows)})."
        )
    return judged, notes


def _verdict_on(
    row: JudgedRow, system: str, lines: Mapping[str, Sequence[tables.Row]], *, alone: bool
) -> bool | None:
    if row.marks is None or row.answer is None:
        return None
    names, answer = (system, system.partition(".")[0]), row.answer.split()
    found = [*lines.get(row.key, ()), *lines.get(f"id {row.id}", ())]
    # A verdict on other words is no verdict on this answer.
    found = [line for line in found if line.text("prediction").split() in ([], answer)]
    named = [line for line in found if line.text("system") in names]
    chosen = named or [
        line for line in found if line.text("prediction") or (alone and not line.text("system"))
    ]
    if len(verdicts := set(map(verdict_in, chosen))) > 1:
        raise InputError(
            f"{chosen[-1].where}: the answer of {system} to {row.id} has two verdicts. Keep one."
        )
    return verdicts.pop() if verdicts else None


def _with_verdict(row: JudgedRow, verdict: bool | None) -> JudgedRow:
    if row.marks is None or verdict is None:
        return structs.replace(row, marks=None, overlap=None)
    scores = row.marks.scores | {PEOPLE: verdict}
    marks = structs.replace(row.marks, scores=scores, judged=verdict, chain=(), adjudicable=True)
    return structs.replace(row, marks=marks, overlap=None)
