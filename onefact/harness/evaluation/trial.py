"""A setup and its questions, loaded and hashed, before any question is asked."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from more_itertools import chunked

from onefact.allowlists import load_allowlist
from onefact.harness.digests import digest, questions_digest
from onefact.harness.evaluation import advice
from onefact.harness.evaluation.entrants import Entrant, function_entrant, reader_entrant
from onefact.harness.evaluation.hashes import (
    RANKING_POLICY,
    harness_files,
    model_hashes,
    public_address,
    reader_files,
)
from onefact.harness.evaluation.marking import Marker, unless_refusal
from onefact.harness.evaluation.prediction_file import read_predictions, refuse_golds_as_predictions
from onefact.harness.evaluation.predictions import LOW_CONFIDENCE, REFUSED, Prediction
from onefact.harness.evaluation.rows import JudgedRow
from onefact.harness.evaluation.setup import Setup
from onefact.harness.questions import Question, QuestionSet
from onefact.harness.scoring import Judging
from onefact.harness.user_code import load_callable
from onefact.model import Reason
from onefact.sources import Source
from onefact.support.errors import InputError
from onefact.support.tables import AnyPath

_LIVE_BATCH, _LOCAL_BATCH = 20, 256
_REFUSALS = (REFUSED, Reason.PRIVATE.value)


class Trial:
    def __init__(
        self, setup: Setup, question_set: QuestionSet, questions: Sequence[Question], source: Source | None
    ) -> None:
        self.source = source
        self._setup, self._encoding = setup, question_set.encoding
        self.judging = Judging(setup.scorer, setup.rule)
        self.entrants: list[Entrant] = []
        self.files: dict[str, dict[str, str]] = {}
        """The files behind those hashes that cover several."""
        self.hashes = {"questions": questions_digest(questions), **self.judging.hashes}
        self.files_with_errors: list[AnyPath] = []
        self.notes = list(advice.on_blanks(questions))
        """What can be said before any question is asked."""
        self._cover("harness", harness_files())
        if source is not None:
            info = source.info
            kind = info.kind if info.fingerprint else "endpoint"
            self.hashes[kind] = info.fingerprint or digest(public_address(info.location))
            # The rule reads its facts through the reader's code, so that counts for other systems too.
            self._cover("reader", reader_files())
            if setup.own_policies:
                self._add_policies(setup, source)
        for name, target in setup.named_readers:
            function, files = load_callable(target)
            self._cover(f"system {name}", files)
            self.entrants.append(function_entrant(name, function, questions))
            self.notes += [f"{name}: {note}" for note in self.entrants[-1].notes]
        for name, path in setup.named_predictions:
            refuse_golds_as_predictions(question_set, path, setup.prediction_column)
            self._add_file(name, path, questions)
        self._core, notes = self._read("core", setup.core, questions) if setup.core else ({}, [])
        self.core_notes = [f"--core: {note}" for note in notes]
        self.notes += self.core_notes

        names = [entrant.name for entrant in self.entrants]
        if twice := [name for name in names if names.count(name) > 1]:
            raise InputError(f"Two of the systems are named {twice[0]}. Give it once, or write NAME=FILE.")

    def _add_file(self, name: str, path: Path, questions: Sequence[Question]) -> None:
        said, notes = self._read(f"system {name}", path, questions, self._setup.prediction_column)
        self.entrants.append(Entrant(name, lambda batch: [said[q] for q in batch], _LOCAL_BATCH, notes))
        self.notes += [f"{name}: {note}" for note in [*notes, *self.advice(list(said.items()))]]

    def _add_policies(self, setup: Setup, source: Source) -> None:
        from onefact.reader import reader_over

        self.hashes["allowlist"] = load_allowlist(setup.allowlist).fingerprint
        if RANKING_POLICY in setup.own_policies:
            self.hashes |= model_hashes(self.files["reader"])
        size = _LIVE_BATCH if source.info.kind == "live" else _LOCAL_BATCH
        reading = {name: getattr(setup, name) for name in ("allowlist", "exact", "min_confidence", "today")}
        for policy in setup.own_policies:
            self.entrants.append(reader_entrant(policy, reader_over(source, policy=policy, **reading), size))

    def _cover(self, name: str, files: dict[str, str]) -> None:
        self.files[name], self.hashes[name] = files, digest(files)

    def _read(
        self, name: str, path: AnyPath, questions: Sequence[Question], column: str | None = None
    ) -> tuple[dict[Question, Prediction], list[str]]:
        predictions, notes = read_predictions(Path(path), questions, column, self._encoding)
        self.hashes[name] = digest(msgspec.to_builtins([predictions[q] for q in questions]))
        if any(prediction.status == "error" for prediction in predictions.values()):
            self.files_with_errors.append(path)
        return predictions, notes

    def batches(self, entrant: Entrant, questions: Sequence[Question]) -> Iterator[list[JudgedRow]]:
        """Ask and judge, in order. Raises `SourceUnavailable` at the first question that cannot be read."""
        for batch in chunked(questions, entrant.batch_size):
            settled = {q: own for q in batch if (own := self._settled_by_core(q))}
            asked = iter(entrant.predict([q for q in batch if q not in settled]))
            pairs = [(q, settled.get(q) or self._as_given(q, next(asked))) for q in batch]
            marker = Marker(pairs, self.judging, self.source)
            rows = (msgspec.structs.replace(marker.row(q, said), by_core=q in settled) for q, said in pairs)
            # A user's judge may be slow, costly or fail, so each of its verdicts is kept as it comes.
            yield from ([row] for row in rows) if self.judging.is_users else [list(rows)]

    def advice(self, pairs: Sequence[tuple[Question, Prediction]]) -> list[str]:
        """What could make the figures of these answers mislead."""
        return [
            *advice.on_confidences([each for _, each in pairs], self._setup.min_confidence),
            *advice.on_answers(pairs, has_facts=self.source is not None),
        ]

    def _as_given(self, question: Question, prediction: Prediction) -> Prediction:
        """An answer with no confidence passes any threshold."""
        if self._setup.dont_know or self.judging.reads_replies:
            prediction = unless_refusal(question, prediction)
        least, confidence = self._setup.min_confidence, prediction.confidence
        is_unsure = least is not None and confidence is not None and confidence < least
        return Prediction(status="declined", reason=LOW_CONFIDENCE) if is_unsure else prediction

    def _settled_by_core(self, question: Question) -> Prediction | None:
        if (own := self._core.get(question)) and self.judging.reads_replies:
            own = unless_refusal(question, own)
        return own if own and (own.status != "declined" or own.reason in _REFUSALS) else None
